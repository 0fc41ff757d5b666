"""`moderati serve`."""

import gc
import sys
import threading
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from moderati.cli.options import AsJson
from moderati.cli.output import print_json, remark
from moderati.errors import ModeratiError


def serve(
    host: Annotated[str, typer.Option("--host", metavar="ADDRESS", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option("--port", metavar="N", min=0, max=65535, help="Left out, 8000 or the next that is free."),
    ] = None,
    data: Annotated[
        str | None, typer.Option("--data", metavar="DIR", help="Where games are kept. Left out, your data folder.")
    ] = None,
    share: Annotated[bool, typer.Option("--share", help="Let phones on the local network join.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
    restore: Annotated[
        str | None, typer.Option("--restore", metavar="BACKUP", help="First go back to this backup, or to `latest`.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Run the app, for a real table or for play on screen.

    Examples:
      moderati serve --share
    """
    import webbrowser

    from platformdirs import user_data_path

    from moderati.games.storage.database import Database
    from moderati.web.app import create_app
    from moderati.web.serving import Server

    folder = Path(data).expanduser() if data else user_data_path("moderati", appauthor=False)
    if folder.is_file():
        raise ModeratiError(f"{folder}: this is a file. --data names the folder that games are kept in.")
    if restore:
        with closing(Database(folder, restore)) as restored:
            remark(f"The backup is restored. The file that it replaced is in {restored.replaced}.")
    server = Server(create_app(folder), host, port)
    if (database := server.site.manager.database).warning:
        remark(f"Warning: {database.warning} The damaged file is in {database.replaced}.")
    if share:
        server.share()
    shared = server.site.sharing.origins
    if as_json:
        print_json({"url": server.origin, "shared": shared, "data": str(folder)})
    else:
        print(f"Moderati is at {server.origin}\nGames are kept in {folder}. Press Ctrl+C to stop.")
        server.on_share = _show_code
        if shared:
            _show_code(shared[0])
        elif server.site.sharing.start:
            print("Only this computer can reach it. To let phones join, choose 'Share with phones', or use --share.")
    sys.stdout.flush()
    if not no_browser:
        # A text browser would otherwise hold the server up until it was closed.
        threading.Thread(target=webbrowser.open, args=[server.origin], daemon=True).start()
    # A short command gains from rare collections. Here they must be brief, since every phone waits for them.
    gc.freeze()
    gc.set_threshold(1000, 10, 1000)
    server.run()


def _show_code(origin: str) -> None:
    import segno

    print(f"\nPhones on this network can open {origin}")
    if "utf" in (sys.stdout.encoding or "").lower():
        segno.make_qr(origin).terminal(compact=True, border=2)
    sys.stdout.flush()
