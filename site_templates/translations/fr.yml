frame:
  skip: Aller au contenu
  navigation: Principale
  section: Dans cette section
  overview: Aperçu
  search: Rechercher
  search_hint: Chercher un article, un auteur
  search_papers: Chercher « {query} » dans les articles
  theme: Basculer entre clair et sombre
  downloads: "Télécharger le catalogue :"
  feed: Flux Atom
  made_with: Réalisé avec paperportal et Material for MkDocs
  untitled: Publications
nav:
  volumes: Actes
  team: Équipe
  papers: Articles
  authors: Auteurs
  topics: Thèmes
  schedule: Programme
  events: Événements
  my_programme: Mon programme
  map: Carte
  statistics: Statistiques
  saved: Liste de lecture
facets:
  group: Groupe
  venue: Conférence ou revue
  year: Année
  topic: Thème
  session: Session
  distinction: Décision ou prix
  code: Code
  institution: Établissement
  has_code: Avec code
  all:
    institution: Établissements
    group: Groupes
    venue: Conférences et revues
    year: Années
    topic: Thèmes
    session: Sessions
    distinction: À la une
count:
  papers: {one: "{count} article", other: "{count} articles"}
  authors: {one: "{count} auteur", other: "{count} auteurs"}
  more: {one: "et {count} autre", other: "et {count} autres"}
unit:
  volumes: {one: volume, other: volumes}
  group: {one: groupe, other: groupes}
  papers: {one: article, other: articles}
  authors: {one: auteur, other: auteurs}
  topic: {one: thème, other: thèmes}
  session: {one: session, other: sessions}
  venue: {one: conférence ou revue, other: conférences et revues}
home:
  awards: Prix
  orals: Présentations orales
  by_topic: Parcourir par thème
  by_year: Parcourir par année
  by_venue: Parcourir par conférence ou revue
  papers: Articles
  see_all: Tout voir
  all_papers: {one: "Voir l’article", other: "Parcourir les {count} articles"}
list:
  browse: Parcourir par
  filter: Chercher et filtrer
  pages: Pages
  page: "Page {number} sur {total}"
  previous: Précédente
  next: Suivante
  jump: Aller à la page
  letters: Auteurs de A à Z
  other_letters: Autres
paper:
  abstract: Résumé
  abstract_cut: Le résumé s’arrête ici dans la liste d’origine.
  working_title: Titre provisoire
  working_title_note: La liste ne donne pas de titre à cet article. Celui-ci est tiré de son résumé et ne doit pas être cité.
  withdrawn: Retiré
  retracted: Rétracté
  withdrawn_note: Cet article a été retiré.
  retracted_note: Cet article a été rétracté.
  et_al: et al.
  details: Détails
  published_in: Publié dans
  date: Date
  volume: Volume
  number: Numéro
  pages: Pages
  license: Licence
  publisher: Éditeur
  thesis_type: Thèse ou mémoire
  editors: Sous la direction de
  track: Volet
  time: Horaire
  room: Salle
  keywords: Mots-clés
  institutions: Établissements
  sources: Référencé sur
  related: Articles proches
  save: Enregistrer
  suggest: Proposer une correction
  suggest_title: "Correction : {title}"
  suggest_body: "Page : {address}\n\nQuelle est l’erreur, et que faudrait-il lire ?"
link:
  pdf: PDF
  page: Page de l’article
  doi: DOI
  arxiv: arXiv
  openreview: OpenReview
  code: Code
  data: Données
  video: Vidéo
  slides: Diapositives
  poster: Affiche
  supplement: Annexes
  project: Page du projet
volumes:
  count: {one: "{count} volume", other: "{count} volumes"}
  editor_count: {one: "{count} responsable d’édition", other: "{count} responsables d’édition"}
  editors: Responsables d’édition
  edited_by: Sous la direction de
  edited: Volumes dirigés
  latest: Derniers actes
  earlier: Années précédentes
  contents: Table des matières
  page: p.
  pages: p.
  pdf: Volume entier (PDF)
  front_matter: Pages liminaires
  event: Conférence
  series: Collection
  place: Lieu
  published: Parution
  cite: Citer ce volume
  downloads: Tous les articles
  all_bibtex: BibTeX de tous les articles
  bibtex: BibTeX
  bibtex_abstracts: BibTeX avec résumés
  ris: RIS
  csv: CSV
history:
  title: Historique
  version: Version
  erratum: Erratum
  retraction: Rétractation
  revised: Révisé
  current: Actuelle
  removed: Cette version n’est plus disponible.
  version_note: "Révision :"
  erratum_note: "Erratum :"
  see: Voir ce qui a changé
cite:
  editors: {one: "{names} (dir.)", other: "{names} (dir.)"}
  title: Citer
  text: Texte
  formats: Format de la citation
  copy: Copier
  copied: Copié
  selected: Texte sélectionné. Copiez-le au clavier ou par le menu.
  download: Télécharger
  two: "{others} et {last}"
  many: "{others} et {last}"
  in: Dans {venue}
  volume: volume {volume}
  volume_of: volume {volume} de {series}
  page: page {pages}
  pages: pages {pages}
author:
  label: Auteur
  spellings: "Autres graphies :"
  namesakes: {one: "{count} autre personne porte ce nom", other: "{count} autres personnes portent ce nom"}
  homepage: Page personnelle
  coauthors: Coauteurs fréquents
  topics: Thèmes
  undated: Sans date
  download: Tout télécharger en BibTeX
  uncertain: Cette page réunit peut-être les articles de plusieurs homonymes.
  description: {one: "{count} article de {name} dans {site}", other: "{count} articles de {name} dans {site}"}
team:
  members: {one: "{count} membre", other: "{count} membres"}
  alumni: Anciens membres
  since: depuis
  about: Biographie
notice:
  years: Cette année n’a plus d’article sur ce site.
  volumes: Ce volume ne figure plus ici.
  groups: Ce groupe n’a plus d’article sur ce site.
  moved: Cette page a changé d’adresse
  moved_to: "Elle se trouve désormais ici :"
  papers: Cet article ne figure plus dans les listes de ce site.
  authors: Cette personne n’a plus d’article sur ce site.
  topics: Ce thème n’a plus d’article sur ce site.
  sessions: Cette session n’a plus d’article sur ce site.
  venues: Cette conférence ou revue n’a plus d’article sur ce site.
  institutions: Cet établissement n’a plus d’article sur ce site.
  search: Chercher sur le site
not_found:
  title: Page introuvable
  text: Il n’y a rien à cette adresse. Elle est peut-être mal saisie, ou la page a été retirée.
  browse: Parcourir tous les articles
feed:
  working_title: titre provisoire
  withdrawn: retiré
  retracted: rétracté
store:
  failed: Impossible de charger les articles. Vérifiez votre connexion, puis réessayez.
  retry: Réessayer
  skipped:
    one: "{count} article a été omis : il n’a qu’un titre provisoire ou n’est plus sur ce site."
    other: "{count} articles ont été omis : ils n’ont qu’un titre provisoire ou ne sont plus sur ce site."
saved:
  saved: Enregistré
  empty: Votre liste de lecture est vide.
  how: Appuyez sur Enregistrer sur la page d’un article pour le retrouver ici. La liste reste dans ce navigateur, sans compte à créer.
  browse: Parcourir les articles
  needs_script: La liste de lecture est conservée dans votre navigateur et nécessite JavaScript.
  share: Partager par un lien
  link: Lien vers cette liste
  copied: Le lien est copié.
  copy_by_hand: Le lien est sélectionné. Copiez-le au clavier ou par le menu.
  calendar: Ajouter au calendrier
  bibtex: Télécharger en BibTeX
  csv: Télécharger en CSV
  untimed:
    one: "{count} article n’a pas d’horaire et ne figure pas au calendrier."
    other: "{count} articles n’ont pas d’horaire et ne figurent pas au calendrier."
  shared: Cette liste a été partagée avec vous. L’ouvrir n’a pas modifié la vôtre.
  adopt: Tout ajouter à ma liste
  adopted: Ces articles sont maintenant aussi dans votre liste.
  own: Voir ma liste
  more: Dans la même veine
  gone: N’est plus sur ce site
  unavailable: Ce navigateur ne permet pas au site de conserver votre liste. Elle sera perdue quand vous quitterez la page.
  foreign: Ce navigateur contient une liste que ce site ne sait pas lire. Elle reste intacte, et une nouvelle liste est conservée à côté.
  empty_programme: Votre programme est vide.
  print: Imprimer
  items: {one: "{count} enregistré", other: "{count} enregistrés"}
  no_time: Hors programme
  clash: En même temps que
  clashes: {one: "{count} conflit", other: "{count} conflits"}
  round: {one: "{count} affiche à voir", other: "{count} affiches à voir"}
  changed: Le programme a changé
  moved: Déplacé
  was: "auparavant {before}"
  cancelled: Annulé
  noted: C’est noté
  update_calendar: Ajoutez de nouveau la liste à votre calendrier pour le mettre à jour.
schedule:
  note: "Fuseau horaire : {zone}"
  local: Les horaires sont ceux du lieu de la conférence.
  zone: Afficher les horaires
  venue: À l’heure de la conférence
  listed: À l’heure du programme
  own: À mon heure
  days: Jours
  all_day: Toute la journée
  earlier: Plus tôt
  later: Plus tard
  untimed: {one: "{count} article n’a pas d’horaire au programme.", other: "{count} articles n’ont pas d’horaire au programme."}
  board: Panneau
  chairs: {one: "Présidence : {names}", other: "Présidence : {names}"}
  browse: {one: "Voir {count} article", other: "Parcourir les {count} articles"}
  now: En cours
  next: Ensuite
  today: Aujourd’hui
  now_and_next: En cours et ensuite
  until: "jusqu’à {time}"
  jump: Aller à
  more: {one: "et {count} autre", other: "et {count} autres"}
  find: Chercher dans cette séance
  find_hint: Titre, auteur ou panneau
  all_topics: Tous les thèmes
  saved_only: Enregistrés seulement
  found: {one: "{count} article sur {total}", other: "{count} articles sur {total}"}
  show_more: Afficher la suite
  kind: {talk: Exposé, talks: Exposés, posters: Affiches, keynote: Conférence invitée, tutorial: Tutoriel, workshop: Atelier,
    panel: Table ronde, social: Rencontre, session: Séance, other: Événement}
  kinds: {keynote: Conférences invitées, tutorial: Tutoriels, workshop: Ateliers, panel: Tables rondes,
    social: Rencontres, break: Pauses, session: Séances, other: Autres événements}
offline:
  title: Hors ligne
  ready: Cette liste et ses articles s’ouvrent sans réseau.
  ready_programme: Le programme, cette liste et ses articles s’ouvrent sans réseau.
  failed: Une partie n’a pas pu être conservée. Rouvrez cette page quand vous aurez du réseau.
  search: "Conserver aussi la recherche ({size})"
  fetching: "Téléchargement de la recherche : {share}"
  missing: Il n’y a pas de réseau, et cette page n’est pas conservée sur votre appareil.
  open: Ouvrir votre liste
media:
  video: Lire la vidéo
  slides: Afficher les diapositives
  poster: Afficher l’affiche
  from: "Contenu chargé depuis {host}"
map:
  title: Carte des articles
  lead: Chaque point est un article. Les articles dont le titre et le résumé se ressemblent sont voisins.
  needs_script: La carte nécessite JavaScript.
  search: Repérer les articles sur…
  matches: {one: "{count} article repéré", other: "{count} articles repérés"}
  no_match: Aucun article ne correspond
  regions: Régions
  best: Meilleurs résultats
  other: Sujets divers
  zoom_in: Zoom avant
  zoom_out: Zoom arrière
  all: Toute la carte
  gestures: Faites glisser pour vous déplacer ; zoomez à la molette, à deux doigts ou en touchant deux fois.
  show: Articles à montrer
  everything: Tous les articles
  saved: Mes articles enregistrés
  sessions: Sessions
  shown: Articles montrés
  keys: "Au clavier : les flèches déplacent, + et − zooment, 0 montre tout, N et P choisissent l’article suivant et précédent, Entrée l’ouvre."
statistics:
  topics: Thèmes
  subtopics: Sous-thèmes
  years: Années
  institutions: Établissements
  among: {one: "D’après le seul article où cette donnée est connue.", other: "D’après les {count} articles où cette donnée est connue."}
  once: Un établissement compte une fois par article.
  venues: Conférences et revues
  distinctions: Décisions et prix
  largest: Seuls les plus grands nombres figurent ici.
  total:
    papers: {one: article, other: articles}
    authors: {one: personne, other: personnes}
    authors_with_page: {one: personne ayant une page, other: personnes ayant une page}
    institution: {one: établissement, other: établissements}
    venue: {one: conférence ou revue, other: conférences et revues}
    session: {one: session, other: sessions}
  counts:
    topics: Articles de chaque thème, sous-thèmes compris.
    subtopics: Articles de chaque sous-thème.
    institutions: Articles qui nomment chaque établissement, quelle qu’en soit la graphie. Un article commun compte une fois pour chacun.
    venues: Articles parus dans chaque conférence ou revue.
    years: Articles parus chaque année.
    distinctions: Articles ayant reçu chaque décision ou prix. Un article peut avoir les deux.
  without:
    topics: Articles sans thème
    subtopics: Articles sans sous-thème
    institutions: Articles qui ne nomment aucun établissement
    venues: Articles sans conférence ni revue
    years: Articles sans année
    distinctions: Articles sans décision ni prix indiqués
  all:
    topics: Voir tous les thèmes
    subtopics: Voir tous les sous-thèmes
    institutions: Voir tous les établissements
    venues: Voir toutes les conférences et revues
    distinctions: Voir toutes les décisions et tous les prix
institution:
  spellings: "Autres graphies :"
  people: Personnes
  authors: Signatures fréquentes
  may_be_elsewhere: Ces articles nomment leurs établissements ensemble, et non personne par personne. Certaines de ces personnes travaillent peut-être ailleurs.
search:
  title: Recherche
  form: Articles et personnes
  hint: Titre, auteur, sujet, DOI…
  go: Chercher
  suggestions: Meilleurs résultats
  searching: Recherche en cours…
  failed: La recherche n’a pas pu être chargée. Vérifiez votre connexion.
  stalled: La recherche tarde à se charger.
  retry: Réessayer
  nothing: Aucun résultat. Essayez avec moins de mots, ou d’autres.
  nothing_filtered: Aucun résultat avec ces filtres.
  relaxed: Aucun article ne contient tous ces mots. Voici les plus proches.
  corrected: "Résultats pour « {term} » au lieu de « {typed} »."
  see_all: {one: "Ouvrir la page des résultats", other: "Voir les {count} articles"}
  more_papers: Afficher plus d’articles
  more_authors: Afficher plus d’auteurs
  filters: Filtres
  all_choices: {one: "Tout afficher", other: "Afficher les {count}"}
  remove: "Retirer le filtre {name}"
  download: "Télécharger ces articles au format {format}"
  no_script: La recherche nécessite JavaScript.
  sort: {label: Tri, relevance: Pertinence, date: Plus récents, title: Titre, shuffle: Aléatoire, again: Mélanger à nouveau}
  help:
    title: Astuces de recherche
    author: Les articles d’un auteur
    in_title: Un mot du titre
    year: Une année ou une période
    venue: Une conférence ou une revue
    without: Les articles sans ce mot
    phrase: Ces mots, dans cet ordre
    logic: L’un ou l’autre, et un troisième (aussi OU, ET, SAUF)
    institution: Les articles d’un établissement
  pages: Pages
  institution: Établissement
  institutions: Établissements
  downloads: Télécharger
  with_abstracts: Avec les résumés
  preparing: Préparation du fichier…
  open_filter: Afficher la liste
  more_choices: Afficher plus
  find_choice: Chercher par nom
  read:
    completed: "Aussi les mots qui commencent par « {typed} », comme « {term} »."
    spelling: "Aussi la graphie « {term} »."
    acronym: "Les deux formes de {term}."
    person: "Articles de {term}."
    institution: "Articles de l’établissement {term}."
    spared: "Mots trop courants, laissés de côté : {typed}."
    logic: "Compris comme {term}"
    literal: "« {typed} » est pris tel quel."
    reversed: "Dans l’autre ordre :"
    no_phrase: Aucun article ne contient ces mots exacts.
    unquote: Chercher sans guillemets
    undo: Annuler
    undo_for: "Annuler : prendre « {typed} » tel quel"
    redo: L’interpréter à nouveau
  reach:
    all: Avec tous les mots.
    some: {one: "{count} contient tous les mots, les autres s’en approchent.", other: "{count} contiennent tous les mots, les autres s’en approchent."}
    none: Aucun ne contient tous les mots. Voici les plus proches.
    widen: Accepter un seul des mots
    narrow: Seulement les plus proches
  why:
    found: "Trouvé dans : {where}"
    lacks: "Sans {words}"
    words: {one: "{count} mot", other: "{count} des mots"}
    title: titre
    abstract: résumé
    keywords: mots-clés
    author: auteurs
    institution: établissements
    ids: conférence, année ou identifiant
namesakes:
  title: {one: "{count} auteur porte ce nom", other: "{count} auteurs portent ce nom"}
  others: Autres auteurs de ce nom
  all: Tous les articles sous ce nom
  institutions: "Établissements des articles :"
  coauthors: "Avec :"
  topics: "Sur :"
