"""Whose corpora and studies a visitor sees, and what they may name."""

import ipaddress
import os
import re
import secrets
from contextlib import suppress
from pathlib import Path

import streamlit as st

from sc_core.runtime.paths import home
from sc_core.workspace import visitors
from sc_core.workspace.bin import Bin
from sc_core.workspace.corpora import Library, Uploads

_COOKIE = "semchange_visitor"


def is_public() -> bool:
    """Tell whether other computers can reach this server, directly or through a proxy."""
    address = st.get_option("server.address")
    is_loopback = address == "localhost"
    with suppress(ValueError):
        is_loopback = ipaddress.ip_address(address).is_loopback
    return bool(os.environ.get("SEMCHANGE_PUBLIC")) or not is_loopback


def workspace() -> Path:
    """Return the user's home or, on a public server, this browser's own folder."""
    return visitors.visit(_token()) if is_public() else home()


def library() -> Library:
    return Library(workspace())


def removed_work() -> Bin:
    return Bin(workspace())


def remember_visitor() -> None:
    """Leave a cookie in a public visitor's browser, by which a reload finds their work."""
    if is_public():
        cookie = f"{_COOKIE}={_token()}; Max-Age={visitors.DAYS_KEPT * 24 * 3600}; SameSite=Strict"
        secure = "(location.protocol === 'https:' ? '; Secure' : '')"
        script = f"<script>document.cookie = '{cookie}; Path=/' + {secure}</script>"
        st.sidebar.html(script, unsafe_allow_javascript=True)


def say_how_long_work_is_kept() -> None:
    """Call this beside every button that stores something."""
    if is_public():
        st.caption(
            f"This server keeps your work for {visitors.DAYS_KEPT} days after your last visit. "
            "It knows you by a cookie, so only this browser finds it again."
        )


def check_room_for(uploads: Uploads) -> None:
    if is_public():
        visitors.check_room(workspace(), sum(len(data) for _, data in uploads))


def _token() -> str:
    if "visitor" not in st.session_state:
        visitors.erase_expired()
        sent = st.context.cookies.get(_COOKIE, "")
        is_ours = re.fullmatch("[0-9a-f]{32}", sent)
        st.session_state["visitor"] = sent if is_ours else secrets.token_hex(16)
    return str(st.session_state["visitor"])
