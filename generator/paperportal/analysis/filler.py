"""Words that say nothing of a paper's subject.

A large collection shows by itself which words are common. Among ten papers, "however" looks as rare as
"protein".
"""

from paperportal.search.analyzer import STOP_WORDS, analyse

_ENGLISH = """
about above across after against all allow along already also although among another any been before being
between beyond both but can cannot could despite did do does due during each either et etc even every few
further furthermore had has have having hence here how however if into just like many may meet might more
moreover most much must need neither no nor not now off often one only onto other out over own per rather same
several should since so some still such than their them then there thereby therefore these they those though
three through thus too toward two under unlike until up upon us versus very vs was well were what when where
whereas whether while who whose why will within without would yet you your
"""
_FRENCH = """
afin ainsi au aussi aux avec ce ces cet cette comme dans de des donc dont du elle en entre est etre il ils la
le les leur mais meme ne nos notre nous ont ou par pas peut plus pour qu que qui sa sans se ses son sont sous
sur tout tres un une vers approche etude methode presentons proposons resultat
"""
_ACADEMIC = """
able achieve achieved achieving address aim analysis approach article available based better called com
compared consider consistently current demonstrate demonstrating describe develop different effective
effectively enable enabling enhancing existing experiment experimental extensive finally find finding first
framework github given http improve improved improving including introduce key make method new novel org
outperform paper particular present previous prior problem propose proposed provide recent recently remain
result rethinking reveal revisiting second show shown significant significantly specifically study suggest
typically use used using various way widely work www
"""

FILLER = STOP_WORDS | frozenset(analyse(_ENGLISH + _FRENCH + _ACADEMIC)[0])
