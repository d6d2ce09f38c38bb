from tests.documents.conftest import site

__all__ = ["site"]
