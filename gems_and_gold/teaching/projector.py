"""A lesson in Voila: no code, large type, and a screen at a time."""

import threading
import time
import webbrowser
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from tornado.ioloop import PeriodicCallback
from traitlets import Float
from traitlets.config import Config

from .originals import PREDICTION

LEFT_OUT = {"exercise", "solution", "notebook-only"}
# A page shows its text before any output, and so before a prediction can hide what follows it.
# So this goes in as text too.
_UNTIL_ASKED = """
[cell-index="{index}"]:not(:has(.gg-predict, [data-mime-type$="stderr"], [data-mime-type$="error"]))
  ~ [cell-index] {{ display: none; }}"""


def prepare(handler: Any, notebook: Any, cwd: str) -> Any:
    """The cells that a hall sees, with the projector's style and keys."""
    # Reading this sets the cookie without which a page may not stop its kernel as it closes.
    handler.xsrf_token  # noqa: B018
    notebooks: Any = nbformat  # which has no type annotations
    shown = [cell for cell in notebook.cells if LEFT_OUT.isdisjoint(cell.metadata.get("tags", []))]
    style, script = (Path(__file__).with_suffix(end).read_text("utf-8") for end in (".css", ".js"))
    output = {"text/html": f"<style>{style}</style><script>{script}</script>"}
    page = notebooks.v4.new_code_cell(f"display({output!r}, raw=True)")  # Voila escapes a raw cell
    rules = (
        _UNTIL_ASKED.format(index=index)
        for index, cell in enumerate([page, *shown], start=1)
        if cell.cell_type == "code" and PREDICTION.search(cell.source)
    )
    holds = notebooks.v4.new_markdown_cell(f"<style>{''.join(rules)}</style>")
    notebook.cells = [page, *shown, holds]
    return notebook


def configure(config: Any) -> None:
    """Set up Voila, whether it runs by itself or inside a Jupyter server, as on Binder."""
    config.VoilaConfiguration.prelaunch_hook = prepare
    config.VoilaExecutor.allow_errors = True
    config.VoilaExecutor.cell_error_instruction = "The lesson goes on. JupyterLab shows the cause."


def serve(folder: Path, lesson: str, options: list[str]) -> None:
    from voila.app import Voila

    class Projector(Voila):  # type: ignore[misc]
        """Serves the whole folder, so that "Next" links work, but opens on the lesson."""

        patience = Float(300, config=True, help="Seconds that a kernel waits for its page.")

        @property
        def display_url(self) -> str:
            server, token = super().display_url.partition("?")[0], self.identity_provider.token
            query = f"?token={quote(token, safe='')}" if token else ""
            return f"{server}voila/render/{quote(lesson)}.ipynb{query}"

        def listen(self) -> None:
            self._last_wanted: dict[str, float] = {}
            PeriodicCallback(self._stop_abandoned_kernels, 1000).start()
            super().listen()

        async def _stop_abandoned_kernels(self) -> None:
            """A page that crashed, or was left while it loaded, never says that it has gone."""
            now = time.monotonic()
            for kernel in self.kernel_manager.list_kernels():
                if kernel["connections"] or kernel["execution_state"] == "busy":
                    self._last_wanted[kernel["id"]] = now
                elif now - self._last_wanted.setdefault(kernel["id"], now) > self.patience:
                    await self.kernel_manager.shutdown_kernel(kernel["id"])

        def launch_browser(self) -> None:
            threading.Thread(target=webbrowser.open, args=[self.display_url]).start()

    configure(config := Config())
    config.Voila.auto_token = True
    # Voila's page would wait for icon fonts from the internet, which no lesson uses.
    policy = "frame-ancestors 'self'; style-src 'self' 'unsafe-inline' blob: data:"
    Projector.launch_instance(
        [str(folder), *options],
        config=config,
        tornado_settings={"headers": {"Content-Security-Policy": policy}},
    )
