"""An invented paper in the shape of each service."""

from dataclasses import dataclass
from zlib import crc32

from tests.support import invented_papers

IDA, OTHER_IDA = "0000-0002-1825-0097", "0000-0001-5109-3700"
ABSTRACT = "We count the moss of nine forests with a small model, and find that it grows in the shade."


@dataclass
class Work:
    title: str
    authors: tuple = ("Ida Noor", "Kai Zhou")
    year: int = 2025
    doi: str = ""
    abstract: str = ""
    venue: str = "Journal of Moss"
    number: str = "2401.01234"  # on arXiv
    orcid: str = ""  # the first author's

    @property
    def code(self):
        return crc32(f"{self.title}{self.doi}".encode())

    def openalex(self, **more):
        ids = [self.orcid and f"https://orcid.org/{self.orcid}"] + [None] * len(self.authors)
        index = {}
        for place, word in enumerate(self.abstract.split()):
            index.setdefault(word, []).append(place)
        return {
            "id": f"https://openalex.org/W{self.code}",
            "title": self.title,
            "publication_year": self.year,
            "doi": self.doi and f"https://doi.org/{self.doi}",
            "abstract_inverted_index": index,
            "authorships": [
                {"author": {"display_name": n, "orcid": i}} for n, i in zip(self.authors, ids, strict=False)
            ],
            "primary_location": {"source": {"display_name": self.venue}},
            "cited_by_count": 3,
            **more,
        }

    def crossref(self, **more):
        return {
            "DOI": self.doi or f"10.5555/{self.code}",
            "title": [self.title],
            "type": "journal-article",
            "author": [dict(zip(("given", "family"), name.split(), strict=True)) for name in self.authors],
            "container-title": [self.venue],
            "issued": {"date-parts": [[self.year]]},
            "abstract": self.abstract,
            **more,
        }

    def orcid_work(self, **more):
        ids = [{"external-id-type": "doi", "external-id-value": self.doi, "external-id-relationship": "self"}]
        return {
            "put-code": self.code,
            "title": {"title": {"value": self.title}},
            "type": "journal-article",
            "external-ids": {"external-id": ids if self.doi else []},
            "journal-title": {"value": self.venue},
            "publication-date": {"year": {"value": str(self.year)}},
            "contributors": {"contributor": [{"credit-name": {"value": name}} for name in self.authors]},
            **more,
        }

    def arxiv(self):
        return (
            f"<entry><id>http://arxiv.org/abs/{self.number}v2</id><title>{self.title}</title>"
            f"<summary>{self.abstract}</summary><published>{self.year}-01-05T10:00:00Z</published>"
            '<link title="pdf" href="https://arxiv.org/pdf/x"/>'
            + "".join(f"<author><name>{name}</name></author>" for name in self.authors)
            + (self.doi and f"<arxiv:doi>{self.doi}</arxiv:doi>")
            + "</entry>"
        )

    def semanticscholar(self):
        authors = [{"authorId": None, "name": name} for name in self.authors]
        return {"paperId": f"{self.code:040}", "title": self.title, "authors": authors, "year": self.year}

    def zotero(self):
        key, creators = f"{self.code:08X}", [{"creatorType": "author", "name": name} for name in self.authors]
        data = {"key": key, "itemType": "journalArticle", "title": self.title, "creators": creators}
        return {"key": key, "data": data | {"date": str(self.year), "extra": "PRIVATE remark"}}

    def dblp(self):
        info = {
            "key": f"conf/moss/{self.code}",
            "type": "Conference and Workshop Papers",
            "year": str(self.year),
        }
        return {
            "info": info
            | {"title": f"{self.title}.", "authors": {"author": [{"text": n} for n in self.authors]}}
        }

    def openreview(self, readers=("everyone",), **content):
        venue, key = "MOSS.cc/2025/Conference", f"n{self.code}"
        values = {"title": self.title, "authors": self.authors, "venueid": venue, "venue": "MOSS 2025 Poster"}
        return {
            "id": key,
            "forum": key,
            "domain": venue,
            "readers": readers,
            "invitations": [f"{venue}/-/Submission"],
            "content": {name: {"value": value} for name, value in values.items()} | content,
        }

    def at(self, service):
        return getattr(self, {"orcid": "orcid_work", "openreview_v1": "openreview"}.get(service, service))()


def many(count):
    papers = enumerate(invented_papers(count))
    return [Work(paper["title"], tuple(paper["authors"]), number=f"2401.{n:05}") for n, paper in papers]
