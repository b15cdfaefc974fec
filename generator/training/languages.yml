# How other languages word an entry. In a venue, # is a subject and {n} a number; tails are as in wording.yml.
# `glue` stands between the words of a title, and `signs` replace ", " and ". " on some pages.
ru_RU: &russian
  venues: ['Труды {n}-й Всероссийской конференции #', 'Материалы XIX Международной конференции «#»',
    '{n}-я научно-практическая конференция #', 'Тезисы докладов {n}-й конференции #', 'Вестник университета. Серия #',
    'Известия вузов. #', 'Сборник научных трудов #', 'Журнал #', 'Труды института #', '#', '#']
  tails: ['|. {y}. Т. {v}. № {n}. С. {p}', '|. – {y}. – № {n}. – С. {p}', '|, Том {v}, №{n}, {y}, с. {p}',
    '"|", №{n}, {y} г., С. {p}', '|, М., {y}']
  glue: [в, и, для, на основе, с использованием, при]
uk_UA: *russian
de_DE:
  venues: ['Zeitschrift für #', 'Jahrbuch für #', 'Tagungsband der {n}. Jahrestagung #', 'Handbuch #', 'Beiträge zur #', '#']
  tails: ['In: {e} (Hg.): |. {t}: {u}, S. {p}', 'In: | {v} ({y}), H. {n}, S. {p}', 'in: |, hrsg. von {e}, {t} {y}, S. {p}',
    'In: {e} (Hrsg.), | (S. {p}). {u}']
  glue: [und, der, für, in der, zur, im, am Beispiel von]
fr_FR:
  venues: ['Revue française de #', 'Actes des {n}èmes Journées de #', '{n}e colloque #', 'Cahiers de #', 'Congrès de #', '#']
  tails: ['dans {e} (dir.), |, {t}, {u}, {y}, p. {p}', '|, n° {n}, {y}, p. {p}', '|, {t}, {n}-{v} juin', 'dans |, {u}, pp. {p}']
  glue: [de, des, et, pour, dans les, en, à partir de]
es_ES:
  venues: ['Revista de #', 'Actas del {n} Congreso Nacional de #', 'Cuadernos de #', 'Boletín de #', '#']
  tails: ['En {e} (coords.), | (pp. {p}). {u}', '|, núm. {n}, {y}, págs. {p}']
  glue: [de, y, en, para la, del, en los]
pt_BR:
  venues: ['Revista Brasileira de #', 'Anais do {n}º Congresso Brasileiro de #', 'Cadernos de #', 'Simpósio de #', '#']
  tails: ['|, v. {v}, n. {n}, p. {p}, {y}', 'In: |, {y}, {t}. p. {p}', 'In: {e} (Org.). |. {t}: {u}, {y}. p. {p}']
  glue: [de, e, em, para, da, 'no']
it_IT:
  venues: ['Rivista italiana di #', 'Atti del {n} Convegno di #', 'Quaderni di #', '#']
  tails: ['in {e} (a cura di), |, {t}, {y}, pp. {p}', '«|», {v} ({y}), pp. {p}']
  glue: [di, e, della, per, nel]
ja_JP:
  venues: ['#学会第{n}回年次大会', '#学会論文誌', '第{n}回#研究会', '日本#学会誌', '#シンポジウム講演論文集', '#学会全国大会予稿集',
    '#研究', '#大学紀要', '#学会技術研究報告', '第{n}回#ワークショップ']
  tails: ['|, {v}巻{n}号, pp. {p}, {y}年', '|, {y}年{n}月', '『|』第{n}号, pp. {p}, {y}', '|, Vol.{v}, No.{n}, pp.{p} ({y})',
    '|, {y}年【査読あり】', '|, A{n}-{v}, 東京, {y}/3/{n}']
  glue: [の, の, における, を用いた, による, と, に基づく, のための, に向けた, に関する]
  signs: ['，．', '、。', '，，']
zh_CN:
  venues: ['#学报', '中国#', '#大学学报(自然科学版)', '第{n}届全国#会议论文集', '#研究', '#杂志']
  tails: ['|, {y}, {v}({n}): {p}', '《|》{y}年第{n}期']
  glue: [的, 与, 基于, 及其, 中的, 对]
  signs: ['，．', '，。']
ko_KR:
  venues: ['한국#학회 논문지', '한국#학회 학술대회 논문집', '#연구']
  tails: ['|, 제{v}권 제{n}호, pp. {p}, {y}']
  glue: [위한, 기반, 및, 관한]
