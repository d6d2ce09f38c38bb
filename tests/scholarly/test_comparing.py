import pytest

from provlsp.sources.scholarly.identifiers import identifier_in
from provlsp.sources.scholarly.names import same_authors, same_person
from provlsp.sources.scholarly.standing import standing, unlabelled
from provlsp.sources.scholarly.titles import likeness
from provlsp.sources.scholarly.venues import is_named_in, is_preprint_server, same_venue
from provlsp.sources.scholarly.works import Notice


def pairs(text):
    return [tuple(map(str.strip, line.split("|"))) for line in text.strip().splitlines()]


SAME_VENUES = pairs("""
    N Engl J Med | The New England Journal of Medicine
    NEJM | New England Journal of Medicine
    Proc. Natl. Acad. Sci. U.S.A. | Proceedings of the National Academy of Sciences
    PNAS | Proceedings of the National Academy of Sciences of the United States of America
    Phys. Rev. Lett. | Physical Review Letters
    Phys. Rev. A | Physical review. A
    J. Am. Chem. Soc. | Journal of the American Chemical Society
    Angew. Chem. Int. Ed. | Angewandte Chemie International Edition
    Angew. Chem., Int. Ed. | Angewandte Chemie International Edition
    Z. Phys. | Zeitschrift für Physik
    Lancet | The Lancet
    Lancet | Lancet (London, England)
    PLoS ONE | PLOS One
    BMJ | British Medical Journal
    Mon. Not. R. Astron. Soc. | Monthly Notices of the Royal Astronomical Society
    MNRAS | Monthly Notices of the Royal Astronomical Society
    ApJ | The Astrophysical Journal
    A&A | Astronomy & Astrophysics
    Commun. ACM | Communications of the ACM
    CACM | Communications of the ACM
    J. ACM | Journal of the ACM
    IEEE Trans. Pattern Anal. Mach. Intell. | IEEE Transactions on Pattern Analysis and Machine Intelligence
    IEEE TPAMI | IEEE Transactions on Pattern Analysis and Machine Intelligence
    J. R. Stat. Soc. B | Journal of the Royal Statistical Society: Series B (Statistical Methodology)
    Journal of the Royal Statistical Society, Series B | Journal of the Royal Statistical Society Series B: Statistical Methodology
    Psychological Science | Psychological science : a journal of the American Psychological Society
    NIPS | Advances in Neural Information Processing Systems 30
    NIPS | NeurIPS
    Neurips 2020 | Neural Information Processing Systems
    Adv. Neural Inf. Process. Syst. | Neural Information Processing Systems
    Thirty-seventh Conference on Neural Information Processing Systems | Advances in Neural Information Processing Systems 36
    Proc. of ACL | Proceedings of the 60th Annual Meeting of the Association for Computational Linguistics (Volume 1: Long Papers)
    NAACL-HLT | Proceedings of the 2019 Conference of the North American Chapter of the Association for Computational Linguistics: Human Language Technologies
    NAACL | North American Chapter of the Association for Computational Linguistics
    EMNLP | Conference on Empirical Methods in Natural Language Processing
    ECCV | Computer Vision – ECCV 2020
    European Conference on Computer Vision | Computer Vision – ECCV 2020
    KDD '19 | Proceedings of the 25th ACM SIGKDD International Conference on Knowledge Discovery & Data Mining
    KDD | Knowledge Discovery and Data Mining
    AISTATS | International Conference on Artificial Intelligence and Statistics
    COLT | Annual Conference on Learning Theory
    CHI | Proceedings of the 2020 CHI Conference on Human Factors in Computing Systems
    SIGMOD Conference | SIGMOD/PODS '21: International Conference on Management of Data
    Proceedings of the IEEE conference on computer vision and pattern recognition | 2016 IEEE Conference on Computer Vision and Pattern Recognition (CVPR)
    Proceedings of the 38th International Conference on Machine Learning, ICML 2021, 18-24 July 2021, Virtual Event | International Conference on Machine Learning
    Proc. Int. Conf. Mach. Learn. (ICML) | ICML
    ICASSP | ICASSP 2020 - 2020 IEEE International Conference on Acoustics, Speech and Signal Processing (ICASSP)
    USENIX Security | 29th USENIX Security Symposium (USENIX Security 20)
    Interspeech | Interspeech 2019
    Proceedings of the 2019 Conference of the North American Chapter of the Association for Computational Linguistics | Proceedings of the 2019 Conference of the North
    Proceedings of NAACL-HLT | North American Chapter of the Association for Computational Linguistics
    EMNLP | Conference on Empirical Methods in Natural Language Processing and the 9th Joint Conference (EMNLP-IJCNLP)
    Findings of EMNLP | Findings of the Association for Computational Linguistics: EMNLP 2020
    Proceedings of the 22nd acm sigkdd international conference on knowledge discovery and data mining | KDD '16: The 22nd ACM SIGKDD International Conference on Knowledge Discovery and Data Mining
""")
OTHER_VENUES = pairs("""
    Nature | Nature Communications
    Science | Science Advances
    Cell | Cell Reports
    The Lancet | The Lancet Oncology
    JAMA | JAMA Oncology
    BMC Medicine | PLOS Medicine
    Phys. Rev. A | Physical Review B
    Phys. Rev. A | Physical Review Applied
    Phys. Rev. E | Physical Review Education
    Physical Review | Physical Review Letters
    Journal of the Royal Statistical Society: Series A | Journal of the Royal Statistical Society: Series B
    Journal of Experimental Psychology: General | Journal of Experimental Psychology: Applied
    Journal of Ecology | International Journal of Ecology
    Journal of Physics | Journal of Physiology
    Machine Learning | International Conference on Machine Learning
    Mach. Learn. | Journal of Machine Learning Research
    Artificial Intelligence | AAAI Conference on Artificial Intelligence
    ICML | International Conference on Learning Representations
    ICML | International Conference on Machine Learning and Applications
    ICML | International Conference on Quantum Machine Learning
    ICML | Machine Learning
    ICCV | European Conference on Computer Vision
    ICCV | Computer Vision – ECCV 2020
    IJCAI | Proceedings of the AAAI Conference on Artificial Intelligence
    ACL | Transactions of the Association for Computational Linguistics
    ACL | North American Chapter of the Association for Computational Linguistics
    ACL | NAACL
    CVPR | 2020 IEEE/CVF Conference on Computer Vision and Pattern Recognition Workshops (CVPRW)
    Pacific Symposium on Neural Information Systems | Neural Information Processing Systems
    Proceedings of the IEEE | Communications of the ACM
""")


@pytest.mark.parametrize(("one", "other"), SAME_VENUES)
def test_two_names_of_one_venue(one, other):
    assert (same_venue(one, other), same_venue(other, one)) == (True, True)


@pytest.mark.parametrize(("one", "other"), OTHER_VENUES)
def test_two_venues(one, other):
    assert (same_venue(one, other), same_venue(other, one)) == (False, False)


def test_a_preprints_remark_may_name_its_venue():
    assert is_named_in("International Conference on Learning Representations", "12 pages. Accepted at ICLR 2021")
    assert is_named_in("Phys. Rev. Lett.", "Physical Review Letters 116, 061102 (2016)")
    assert not is_named_in("ICLR", "Submitted to ICLR 2021")
    assert not is_named_in("ICML", "12 pages. Accepted at ICLR 2021")


def test_preprint_servers():
    assert all(map(is_preprint_server, ("CoRR", "CoRR abs/2101.00001", "arXiv e-prints", "bioRxiv")))
    assert not any(map(is_preprint_server, ("Corr. Sci.", "Corrosion", "Nature")))


@pytest.mark.parametrize(
    ("one", "other"),
    pairs(r"""
        Müller, A. | Ana Mueller
        M{\"u}ller, Ana | Ana Muller
        van der Berg, J. | Berg, Jan van der
        de Wit, T. | Tom de Wit
        Wakefield AJ | Wakefield, Andrew J.
        García Márquez, Gabriel | Gabriel García
        Li, Xiao-Ming | Xiaoming Li
        Wang Wei | Wei Wang
        Oppenheimer, J. Robert | Robert Oppenheimer
        King, Jr., Martin | Martin King Jr.
        Lee, Mike | Michael Lee
        Łukasz Nowak | Nowak, Lukasz
        Jiani Zhang 0003 | Zhang, J.
        O'Neil, C. | Cathy O’Neil
        SMITH, JOHN | J. Smith
        Kuang, K. | Kun KUANG
        SMITH, JA | John A. Smith
        Sergei Orlov | Sergey Orlov
        Aleksander Orlov | Alexander Orlov
        Smith, John A. | Smith, J.
    """),
)
def test_two_spellings_of_one_name(one, other):
    assert (same_person(one, other), same_person(other, one)) == (True, True)


@pytest.mark.parametrize(
    ("one", "other"),
    pairs("""
        Lee, K. | Lee, J.
        John Smith | Jane Smith
        Yifan Wang | Yihan Wang
        Ana de Wit | Ana de Vries
        Wang, Y. | Yi Wong
        Xiaoming Chen | Xiaoping Chen
        Smith, J. A. | Smith, J. B.
    """),
)
def test_two_people(one, other):
    assert (same_person(one, other), same_person(other, one)) == (False, False)


@pytest.mark.parametrize(
    ("cited", "more", "agrees"),
    [
        (["Roe, A.", "Poe, B.", "Doe, C."], False, True),
        (["Roe, A."], True, True),
        (["Roe, A.", "Doe, C."], True, True),
        (["Roe, A.", "Poe, B."], False, False),
        (["Poe, B."], True, False),
        (["Poe, B.", "Roe, A.", "Doe, C."], False, False),
        (["Roe, A.", "Poe, B.", "Doe, C.", "Moe, D."], False, False),
        (["Roe, A.", "Moe, D."], True, False),
        (["The Tide Study Group"], False, True),
        (["The Quay Consortium"], False, False),
        ([], False, True),
    ],
)
def test_lists_of_authors(cited, more, agrees):
    assert same_authors(cited, ["Ann Roe", "Bo Poe", "Cy Doe", "{The Tide Study Group}"], more=more) == agrees


def test_a_company_may_head_its_staff():
    staff = [f"Ann {letter}oe" for letter in "BDFGHJKLMN"]
    recorded = ["Tidelab", ":", *staff]
    assert same_authors(["Tidelab"], recorded, more=False)
    assert same_authors(staff[:2], recorded, more=True)
    assert not same_authors(["Quaylab"], recorded, more=False)


def test_a_conference_is_not_its_companion_volume():
    assert not same_venue("ACL", "Findings of the Association for Computational Linguistics: ACL 2020")


def test_a_record_that_is_cut_short_does_not_deny_the_rest():
    assert same_authors(["Roe, A.", "Poe, B."], ["Ann Roe", "et al."], more=False)


@pytest.mark.parametrize(
    ("cited", "recorded", "expected"),
    pairs(r"""
        {T}ides \& piers | Tides and <i>Piers</i>. | same
        Pre-training for $\alpha$-tides | Pretraining for α tides | same
        Modelling harbour behaviour | Modeling harbor behavior | same
        CO2 at low tide | CO<sub>2</sub> at low tide | same
        Tides and piers | RETRACTED: Tides and piers | same
        Don't moor here | Don&amp;apos;t moor here | same
        Tides and piers | Tides and piers: a survey | same-main
        Tides and piers: a survey | Tides and piers: a reply | near
        How tides wear down wooden piers | How tides wear down concrete piers | near
        Tides do wear down piers | Tides do not wear down piers | near
        Tides and piers | Ferries of the north | other
        潮汐与码头 | 潮汐与码头 | same
        ? | ! | other
        Tides and piers | Tides and piers: Erratum | near
        Tides and piers. Part II | Tides and piers | near
        Tides and piers | Tides and piers: response of timber to salt | same-main
        On the tides | XII.—ON THE TIDES | same
        Tides and piers | Chapter 3 - Tides and piers | same
        D. elegans on piers | C. elegans on piers | near
    """),
)
def test_titles(cited, recorded, expected):
    assert likeness(cited, recorded) == expected


@pytest.mark.parametrize("title", ["RETRACTED: Tides", "Retracted: Tides", "RETRACTED ARTICLE: Tides", "[Retracted] Tides", "WITHDRAWN Tides", "Tides [retracted]"])  # fmt: skip
def test_a_label_in_the_title(title):
    bare, notices = unlabelled(title)
    assert (bare, standing(notices).state) == ("Tides", "retracted")


@pytest.mark.parametrize("title", ["Retracted gangways: a survey", "RETRACTED GANGWAYS", "Retraction: Tides", "Withdrawn children at school"])  # fmt: skip
def test_a_title_that_only_starts_like_a_label(title):
    assert unlabelled(title) == (title, ())


FLAG = Notice("retraction", seen_in="OpenAlex")


@pytest.mark.parametrize(
    ("notices", "state"),
    [
        ([Notice("correction"), Notice("new_version")], "stands"),
        ([Notice("expression_of_concern", "2019"), Notice("removal", "2020")], "retracted"),
        ([Notice("partial_retraction"), FLAG], "questioned"),
        ([Notice("reinstatement", "2021"), Notice("retraction", "2020"), FLAG], "reinstated"),
        ([Notice("retraction", "2022"), Notice("reinstatement", "2021")], "retracted"),
        ([Notice("retraction", "2020"), Notice("reinstatement", "2021"), Notice("expression_of_concern", "2022")], "questioned"),
        ([FLAG], "retracted"),
    ],
)  # fmt: skip
def test_standing(notices, state):
    assert standing(notices).state == state


@pytest.mark.parametrize(
    ("text", "identifier"),
    pairs(r"""
        10.5555/Tide.7 | doi:10.5555/tide.7
        DOI: 10.5555/tide\_7. | doi:10.5555/tide_7
        http://dx.doi.org/10.5555%2Fa(1)2?utm_source=x | doi:10.5555/a(1)2
        10.48550/arXiv.2101.00001v2 | arxiv:2101.00001
        https://arxiv.org/pdf/2101.00001v2.pdf | arxiv:2101.00001
        arXiv:math.GT/0309136 | arxiv:math/0309136
        https://pubmed.ncbi.nlm.nih.gov/123/ | pmid:123
        https://pmc.ncbi.nlm.nih.gov/articles/PMC45/ | pmcid:PMC45
        https://arxiv.org/list/cs/recent |
        https://tides.example/doi.org/10.5555/a |
    """),
)
def test_identifiers(text, identifier):
    assert identifier_in(text) == (identifier or None)
