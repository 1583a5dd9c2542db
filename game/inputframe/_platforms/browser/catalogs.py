"""The `CatalogSource` of a page, whose script downloads the catalog of one language."""

import json

import inputframe_languages as page

from inputframe._model.translation import Catalog


class PageCatalogs:
    def __init__(self) -> None:
        self.languages: list[str] = page.getAvailable().split()

    def list_preferred_languages(self) -> list[str]:
        languages: str = page.getPreferred()
        return languages.split()

    def load_catalog(self, language: str) -> Catalog | None:
        text = page.readCatalog(language)
        return Catalog(**json.loads(text)) if text else None

    def show_language(self, language: str) -> None:
        page.showLanguage(language)
