"""The server of `inputframe report --serve`: the summary page, the game's builds and replays."""

import asyncio
from collections.abc import Callable, Mapping
from functools import lru_cache

from aiohttp import web

from inputframe_web.cache import compute_digest
from inputframe_web.reports.directory import ReportCollection, load_reports
from inputframe_web.reports.moments import Moment
from inputframe_web.reports.playback_links import format_time_field
from inputframe_web.reports.report_file import ReportError, read_report
from inputframe_web.reports.summary import SummaryOptions, compute_summary
from inputframe_web.reports.summary_page import render_summary_page
from inputframe_web.serving.local_server import LocalServer
from inputframe_web.serving.site_files import SiteFiles

_CACHED_SITE_COUNT = 4
_PRIVATE_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class SummaryServer(LocalServer):
    """Serves the summary of the reports of `game_id`, which it reads again for each page load.

    `find_site` returns the site files that play a build id, and may raise `web.HTTPException`.
    """

    def __init__(
        self,
        options: SummaryOptions,
        game_id: str,
        find_site: Callable[[str], Mapping[str, bytes]],
        port: int = 0,
    ) -> None:
        super().__init__(port)
        self._options = options
        self._game_id = game_id
        self._load_site = lru_cache(_CACHED_SITE_COUNT)(lambda build: SiteFiles(find_site(build)))
        self._links = _ServedLinks(load_reports(options.reports_directory, game_id))

    def _add_routes(self, router: web.UrlDispatcher) -> None:
        router.add_get("/", self._serve_page)
        router.add_get("/builds/{build}/replays/{report}.replay", self._serve_replay)
        router.add_get("/builds/{build}/{name:.*}", self._serve_site_file)

    def _render_page(self) -> bytes:
        directory = self._options.reports_directory
        collection = load_reports(directory, self._game_id)
        self._links = links = _ServedLinks(collection)
        summary = compute_summary(collection, self._options)
        return render_summary_page(summary, collection, directory, links)

    async def _serve_page(self, request: web.Request) -> web.Response:
        page = await asyncio.to_thread(self._render_page)
        return web.Response(body=page, content_type="text/html", headers=_PRIVATE_HEADERS)

    async def _serve_replay(self, request: web.Request) -> web.Response:
        try:
            file = self._links.files_by_key[request.match_info["report"]]
            replay = read_report(self._options.reports_directory / file).replay
        except (KeyError, ReportError):
            raise web.HTTPNotFound from None
        return web.Response(body=replay, headers=_PRIVATE_HEADERS)

    async def _serve_site_file(self, request: web.Request) -> web.Response:
        build = self._links.builds_by_key.get(request.match_info["build"])
        if build is None:
            raise web.HTTPNotFound
        site = await asyncio.to_thread(self._load_site, build)
        return site.create_response(request)


class _ServedLinks:
    """Links that name each build and report by a digest, so that a URL has no tester's text."""

    def __init__(self, collection: ReportCollection) -> None:
        self._builds_by_file = {stored.file: stored.report.build for stored in collection.reports}
        self.files_by_key = {_compute_key(file): file for file in self._builds_by_file}
        self.builds_by_key = {_compute_key(build): build for build in self._builds_by_file.values()}

    def create_link(self, moment: Moment, is_secondary: bool) -> str:
        build_key = _compute_key(self._builds_by_file[moment.file])
        replay_path = f"replays/{_compute_key(moment.file)}.replay"
        return f"builds/{build_key}/#watch={replay_path}&{format_time_field(moment)}"

    def get_notice(self) -> str:
        return ""


def _compute_key(text: str) -> str:
    return compute_digest(ascii(text))
