"""Everyday and scholarly words, by which a title is told from a name. All are folded to lower case."""

from __future__ import annotations

import re
from functools import lru_cache

from paperportal.text.lexicon import word_set

PREPOSITIONS = word_set(
    "about above across after against along among amid around as at before behind below between beyond by "
    "despite during for from in inside into near of off on onto out over per through throughout to toward "
    "towards under until up upon using versus via vs with within without"
)
# Short words that are also names ("An", "Do", "So", "He", "To") are judged by their case instead.
FUNCTION_WORDS = PREPOSITIONS | word_set(
    "a an the and or nor but not no is are was were be been it its this that these those we our us you your "
    "they their them what when where which who why how can cannot could does did has have had should would "
    "all any each every more most less than then if also only just yet there here both such pour avec dans "
    "sur une aux par fur mit eine einer para con por una sobre"
)

# Stems: plurals and -ed, -ing, -ly forms are found from them. Words that are common family names, such as
# Brown, Long, Young, Field, Price and Page, are left out on purpose.
_STEMS = word_set(
    """
    abstract accept access account accuracy accurate action active adapt adapter advance advice agent
    agnostic algebra algorithm align analyses analysis analyze anomaly answer apply approach approximate
    architecture archive array attack attend attribute auction audio audit augment author auto automata
    automate autoencoder average award aware back backdoor balance bandit base baseline basis batch bayes
    behavior behaviour belief benchmark better bias big binary bit black-box blind block body boost bound
    boundary box brain break bridge budget build cache calculus calibrate call camera cancer capture care
    career case causal cell certify chain chair challenge change channel chaos check choice circuit cite
    class classifier classify client climate clone close cloud cluster code coffee color combine common
    compact compare compile compiler complete complex compose compress compute computer concept concurrent
    condition conduct consensus consistent constrain constraint contact content context continual contrast
    control converge convex cookie copy core corpus corpora correct cost count coupled cover create credit
    critic cross crowd curriculum curve cycle data database dataset date debug decay decide decode decoder
    deep defense define delay demo dense depth descent design detail detect detector device diagram dialog
    dialogue diffuse digital direct discourse discover discovery discrete disease distance distill
    distribute diverse document domain download draft drift drive driven drop drug dual dynamic early easy
    edge edit editor effect efficient embed emergent encode encoder end energy engine enhance enough
    ensemble entity entropy equilibrium error estimate estimator evaluate event exact example exchange
    expert explain explicit explore extract extreme face fact factor fail failure fair fake family fast
    faster fault feature federate feedback few file filter find fine finite first fit fix flat flow focus
    forecast forget form formal forward found frame framework free function future fuzz fuzzy game gap gate
    gaussian gene general generate generator genome geometry global goal gradient graph great greedy grid
    ground group guarantee guide hard hardware hash head health help hidden hide hierarchy high higher
    history home host human hybrid hypothesis idea identify image impact implicit improve index induce infer
    influence input insight instance integer interact interface internet interpret invariant inverse invite
    item join joint journal keep kernel key keynote know knowledge label language large latent layer lazy
    leak learn learner lemma length lesson level lexicon library life lift light like limit line linear link
    list load local locate lock log logic login look loop loss lost low lower lunch machine made main make
    manifold map margin market markov mask match math matrix matter mean measure media medicine meet member
    memory menu merge mesh message meta method metric mind mine minimal minimax minimize mirror miss mix
    mixture mobile modal mode model modern modular module modulo molecule moment momentum monitor motion
    move multi multiple music name native natural navigate need neighbor net network neural neuron new news
    next node noise noisy non nonlinear norm normal note notice novel null number object observe offline old
    one online ontology open operate operator optimal optimize optimizer oracle order organizer outlier
    output overview pair panel paper parallel parameter parse parser part partial particle past path patient
    pattern people perform person phase physics pilot pipeline pixel plan platform play point policy pool
    pose position post poster posterior power practice predict predictor prefer present preserve press
    pretrain principle prior privacy private probe problem process processor product profile program
    programme project prompt proof proper property protein protocol prove prover proxy prune public publish
    quality quantify quantize quantum query question queue radar random range rank rapid rate ratio read
    real reason recall recipe recommend record recover recurrent reduce reference refine regime region
    register regret regular relate release remote render repair replay report represent research reserved
    residual resource response rest result rethink retrieval retrieve return reuse reveal reverse review
    revisit reward rewrite right risk robot robust role room route rule run runtime safe safety sample
    sampler scale scan scene schedule scheme science score search second secret secure segment select self
    semantic sense sensor sentence sequence series serve server service set shape share shift short shot
    show side sign signal simple simulate single site size sketch skill skip slow small smart smooth social
    soft software solve solver sort sound source space sparse spatial speaker spectral speech speed spike
    split sponsor spotlight stable stack stage standard start state static steer step stop storage store
    story strategy stream structure student study style submit subspace success summary supervise support
    surface survey swarm switch symbol symmetry sync syntax synthesis system table tabular tail talk target
    task teach teacher technique template temporal tensor term test text theorem theory thing think thought
    three threshold tight time tiny token tool top topic total trace track trade tradeoff traffic train
    trajectory transfer transform transformer translate transport travel tree trend trial trick true trust
    truth tune turn tutorial twin two type uncertainty understand unify uniform unit universal unknown
    update usage use user valid value variable variance variant vector vehicle venue verify video view
    virtual visa vision visual voice volume vote walk watermark water wave wavelet way weak web weight
    welcome wide wild window wireless word work workflow workshop world worst write year zero
    """
)
_ENDINGS = re.compile(
    r".{2}(?:tions?|sions?|ments?|ities|ness|ships?|ologys?|ologies|graphy|isms?|ically|ally|ously|ively)$"
    r"|.{3}(?:ity|ics|ical|ive|ives|ous|able|ible|less|ized|ised|izing|ising|ated|ating|ional|ential|ency"
    r"|ancy|tic|mic|ular|ified|ences?|ances?|wise|ful|ware|oid)$"
    r"|^(?:multi|hyper|inter|super|neuro|cyber|micro|pseudo|under|over|counter|trans|proto).{4}"
    r"|^(?=.{8}).*[^ea](?<!ld)(?<!rl)ing$|^.{5,}[^aeimr]ed$"
)
_INFLECTIONS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ied", "y"), ("ing", ""),
                ("ing", "e"), ("ings", ""), ("ly", ""), ("al", ""))  # fmt: skip


@lru_cache(maxsize=1 << 16)
def is_ordinary_word(word: str) -> bool:
    """Whether a folded word belongs to the language rather than to a person."""
    if word in _STEMS or (len(word) > 2 and word in FUNCTION_WORDS) or _ENDINGS.search(word):
        return True
    for ending, restored in _INFLECTIONS:
        if word.endswith(ending) and len(word) > len(ending) + 2:
            stem = word.removesuffix(ending)
            if stem + restored in _STEMS or (stem[-1] == stem[-2] and stem[:-1] in _STEMS):
                return True
    return word.startswith(("un", "re", "pre", "non", "sub")) and any(
        len(word) > cut + 4 and word[cut:] in _STEMS for cut in (2, 3)
    )
