"""What texts do I have?"""

from dataclasses import replace

import streamlit as st

from pages.widgets import url
from pages.widgets.corpus_preview import chosen_source, preview, reading_choices
from pages.widgets.navigation import go_to, start_page
from pages.widgets.sidebar import OF_ONE_CORPUS
from pages.widgets.text import literal
from pages.widgets.view import corpus_of
from pages.widgets.workspace import is_public, library, make_room_for_upload
from sc_core.corpus.builtin import DEFAULT_CORPUS
from sc_core.corpus.readers import READERS
from sc_core.errors import UserError

start_page("What texts do I have?")
corpora = library()
entries, drafts = corpora.entries(), corpora.drafts()
every = drafts | entries
name = next(n for n in (url.get("preview"), url.get("corpus"), DEFAULT_CORPUS) if n in every)
entry = every[name]

if name not in drafts:
    with st.form("add", clear_on_submit=True):
        st.subheader("Add a corpus", anchor=False)
        st.caption(
            f"It reads {', '.join(r.name for r in reversed(READERS))}; gzipped or zipped too."
        )
        left, right = st.columns(2)
        uploads = left.file_uploader(
            "Upload files", accept_multiple_files=True, help="They become one corpus."
        )
        path = (
            ""
            if is_public()
            else right.text_input(
                "Or the path of a file or folder here",
                help="It is read where it is, and never changed.",
            )
        )
        if st.form_submit_button("Preview", type="primary"):
            try:
                if bool(uploads) == bool(path.strip()):
                    raise UserError("Either upload files or give a path.")
                make_room_for_upload()
                files = [(upload.name, upload.getvalue()) for upload in uploads]
                url.update(
                    {"preview": corpora.draft_uploads(files) if files else corpora.draft_path(path)}
                )
                st.rerun()
            except (UserError, OSError) as problem:
                st.error(literal(problem))

st.selectbox(
    "Corpus shown below",
    list(every),
    format_func=lambda n: every[n].title + " (not added yet)" * (n in drafts),
    help="Any corpus can be previewed here, without changing the study.",
    **url.bind("preview", name),
)
if entry.note:
    st.caption(literal(entry.note))
choices, actions = st.container(), st.container(horizontal=True)
corpus = corpus_of(replace(entry, source=chosen_source(name, entry)), "preview")
with choices:
    changed = reading_choices(name, entry, corpus) if entry.folder else entry

with actions:
    try:
        if st.button(
            "Add and study" if name in drafts else "Study this corpus",
            type="primary",
            disabled=not corpus,
        ):
            if entry.folder:
                corpora.save(changed)
            go_to("ranking", corpus=name, preview=None, **OF_ONE_CORPUS)
        if entry.folder and st.button(
            "Add" if name in drafts else "Save changes", disabled=not corpus
        ):
            corpora.save(changed)
            st.rerun()
    except (UserError, OSError) as problem:
        choices.error(literal(problem))
    if entry.folder:
        with st.popover("Discard" if name in drafts else "Remove"):
            st.write("Uploaded copies are deleted. Your own files are never touched.")
            if st.button("Yes, remove it"):
                corpora.remove(entry)
                if name in (url.get("corpus"), url.get("against")):
                    url.update({"corpus": None, **OF_ONE_CORPUS})
                url.update({"preview": None})
                st.rerun()
if corpus:
    preview(corpus)
