import pytest


@pytest.mark.parametrize(
    "address",
    [
        "ida@ example.no",
        "ida @example.org",
        "Ida.Noor @ cs.example.ac.uk",
        "ida@\nexample.quebec",
        "ida\n   @example.org",
        "ida  [at]\nexample.org",
    ],
)
def test_an_address_with_a_space_in_it_is_removed(record, address):
    made = record(
        abstract=f"Write to us ({address}).",
        authors=[{"name": "Kai Zhou", "affiliation": f"Reef Lab, {address}"}],
    )
    assert (made.abstract, made.authors[0].affiliations) == ("Write to us.", ("Reef Lab",))


@pytest.mark.parametrize(
    "text",
    ["An edition @ mlr.press is free.", "See code @ github.com/a/b now.", "We met @ ICML.We left.",
     "Moths @ icml.cc is on.", "We raise pass@ k.then stop.", "Follow @ida.noor for more."],
)  # fmt: skip
def test_the_sign_may_only_mean_at(record, text):
    assert record(abstract=text).abstract == text


@pytest.mark.parametrize(
    "text",
    ["We coat Au@SiO2.The yield doubles.", "Clone git@example.org:lab/moths.git now.",
     "We grow Au@Pt.Co dopes the shell.", "We grow Fe@C.It is stable."],
)  # fmt: skip
def test_a_compound_or_a_repository_is_no_address(record, text):
    assert record(abstract=text).abstract == text


@pytest.mark.parametrize(
    "address",
    ["Li@MIT.Edu", "Bo@UZH.Ch", "git@example.org", "au@pt.co", "AU@PT.CO", "Au@Ru.Nl", "Li@Au.It",
     "Au@UBC.Ca", "Au@Pt.Co.Uk", "Au@Pt.Com", "Ida.Au@Pt.Co"],
)  # fmt: skip
def test_an_address_that_resembles_them_is_removed(record, address):
    assert record(abstract=f"Write to us ({address}).").abstract == "Write to us."
