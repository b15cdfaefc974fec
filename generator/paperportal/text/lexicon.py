"""The closed word lists that tell names, institutions and titles apart. All are folded to lower case."""

from __future__ import annotations

import re


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These start a family name in any case. The other particles are also given names ("Bin", "Di") or family
# names ("Das", "Le"), and count only when printed in lower case.
SURE_PARTICLES = word_set("van von vom der den de del della delle degli dei dos da la el zur ter vanden st.")
PARTICLES = SURE_PARTICLES | word_set(
    "di du le les lo los las do das des dal dalla ten te op het 't af av zu zum im und bin binti bint ibn "
    "ben al abu ul d' v. v.d. vd"
)
HONORIFICS = word_set(
    "dr prof professor mr mrs ms mx miss sir dame dr.-ing dipl.-ing prof.dr assoc asst rev mme mlle"
)
DEGREES = word_set("PhD Phd PHD DPhil MSc BSc MPhil MEng MBBS PharmD FRCP Esq")
DEGREES_OR_INITIALS = word_set("MD MPH MBA RN MS FRS")

# Family names so short that, in capitals, they could pass for initials.
FAMILY = word_set(
    "ai an ba bi bo bu di do du fu ge gu ha he ho hu ji jo ju ke ki ko ku le li lo lu lv ma mi mo mu na ng "
    "ni oh ou pu qi qu ru si su ta tu vo vu wu xi xu ye yi yu zu wang zhang liu chen yang huang zhao zhou "
    "sun zhu guo lin gao kim lee park nguyen tran"
)
SHORT_NAMES = (FAMILY - word_set("ba ha ma oh")) | word_set("al ao ce da de ed en oz ty ya ze zi")
# Family names that millions bear. A small listing cannot show that they are common.
COMMON_FAMILIES = word_set(
    "wang li zhang liu chen yang huang zhao wu zhou xu sun ma zhu hu guo he gao lin luo zheng liang xie song "
    "tang han feng deng cao peng zeng xiao tian dong yuan pan yu jiang cai du ye cheng wei su lu ding ren "
    "shen yao cui zhong tan fan jin shi liao jia xia fu fang bai zou meng xiong qin qiu yin xue yan duan lei "
    "hou long tao gu mao hao gong shao wan qian dai mo kong xiang chang chan wong cheung lau ng ho hsu tsai "
    "kim lee park choi jung jeong chung kang cho yoon jang lim oh seo shin kwon hwang ahn hong "
    "nguyen tran le pham hoang vu singh kumar sharma gupta patel khan ali ahmed smith"
)
_SYLLABLE = (
    r"(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])"
    r"(?:iang|iong|uang|iao|ian|uan|uai|ang|eng|ing|ong|ai|ei|ao|ou|an|en|in|un|ia|ie|iu|ua|uo|ui|ue|[aeiou])"
)
PINYIN = re.compile(rf"(?:{_SYLLABLE}){{1,2}}")
# Three letters that form no syllable are initials: "jwa", but not "eva", "bob", "sri" or "zhe".
UNPRONOUNCEABLE = re.compile(
    r"(?![cstzkpbdg]h|[bcdfgkpst][rl]|[hkst][swy]|.y|ng)[^aeiouy]{2}.|[aeiou][^aeiouy][jqvw]"
)

ORGANISATION_WORDS = word_set(
    "team group consortium collaboration collaborators committee association society council foundation "
    "institute institut instituto istituto university universite universitat universidad universidade "
    "universita universiteit laboratory laboratories laboratoire lab labs inc ltd llc gmbh corp corporation "
    "company organization organisation agency department ministry commission center centre initiative "
    "project network investigators contributors community academy college hospital alliance research "
    "developers authors staff bureau office federation"
)
# Words that mark an affiliation, beyond those that mark an organisation as an author.
PLACE_WORDS = ORGANISATION_WORDS | word_set(
    "univ school faculty dept polytechnic polytechnique politecnico ecole hochschule technology "
    "technologies tech sciences science independent researcher google deepmind microsoft meta facebook "
    "amazon apple nvidia ibm intel adobe openai anthropic huawei tencent alibaba baidu bytedance samsung "
    "inria cnrs mila mit cmu eth epfl kaist ucla ucl nyu caltech stanford berkeley harvard princeton "
    "cornell oxford cambridge tsinghua technion usa uk china germany canada japan korea italy spain "
    "switzerland australia netherlands austria singapore sweden denmark finland norway belgium brazil "
    "taiwan"
)
INSTITUTION_WORDS = word_set(
    "university universite universitat universidad universidade universita universiteit univ institute "
    "institut instituto istituto college school department dept faculty polytechnique politecnico"
)
# Before the name of a town these make a university, though they look like initials.
UNIVERSITY_PREFIXES = word_set("UC UT UW UNC CU KU TU VU FU HU ETH IIT KTH LMU RWTH")
TEAM_WORDS = word_set("team consortium collaboration collaborators investigators contributors group lab")
# Those place words that seldom stand in a title.
SURE_PLACE_WORDS = PLACE_WORDS - word_set(
    "team group collaboration collaborators committee association society foundation organization "
    "organisation agency center centre initiative project network contributors community authors developers "
    "staff office federation technology technologies science sciences independent meta"
)
VENUE_WORDS = word_set(
    "journal journals transactions letters proceedings conference workshop symposium congress annals "
    "bulletin magazine reviews reports communications frontiers advances nature ieee acm siam plos revue"
)
SUBJECT_WORDS = word_set(
    "computer computing engineering electrical information informatics mathematics statistics physics "
    "national state technical artificial intelligence applied advanced medical medicine data systems new "
    "robotics"
)
# Places that follow an institution's name and would pass for a person.
CITIES = frozenset(
    {
        *("los angeles", "san diego", "san francisco", "santa barbara", "santa cruz", "ann arbor"),
        *("hong kong", "tel aviv", "abu dhabi", "new york", "chapel hill", "saudi arabia", "palo alto"),
    }
)
