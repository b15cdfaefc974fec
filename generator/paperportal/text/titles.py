"""A working title for a paper that came with only an abstract."""


def working_title(abstract: str) -> str:
    return " ".join(abstract.split()[:10])
