"""The dashboard: navigation, and the settings that all pages share."""

import streamlit as st

from pages.sidebar.sidebar import sidebar
from pages.state.workspace import remember_visitor
from pages.widgets.navigation import navigation
from sc_core.measure.projection import warm_up
from sc_core.runtime.paths import ASSETS

st.set_page_config(page_icon=ASSETS / "icon.svg", layout="wide")
# Late enough not to slow the first page.
warm_up(after_seconds=6)
page = navigation()
sidebar()
remember_visitor()
page.run()
