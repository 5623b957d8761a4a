import pytest

from kgbuild import Report
from kgbuild.documents.fields import Fields
from kgbuild.documents.finding import find_sources
from kgbuild.documents.reading import read_documents
from kgbuild.sentences.boundaries import sentence_spans


class Result:
    def __init__(self, paths, fields):
        self.report = Report()
        self.documents = list(read_documents(find_sources(paths, self.report), self.report, fields))
        self.texts = {document.name: document.text for document in self.documents}
        self.failures = self.report.failures
        self.omissions = "\n".join(self.report.omissions())

    @property
    def document(self):
        assert not self.failures
        (document,) = self.documents
        return document

    @property
    def sentences(self):
        return [" ".join(d.text[a:b].split()) for d in self.documents for a, b in sentence_spans(d.text)]


@pytest.fixture
def read():
    return lambda *paths, **fields: Result(paths, Fields(**fields))
