"""What texts do I have?"""

from dataclasses import replace

import streamlit as st

from pages.corpora_sections.actions import files_button, remove_button, spell_out_studies
from pages.corpora_sections.choices import chosen_source, reading_choices
from pages.corpora_sections.preview import preview
from pages.state import url
from pages.state.study import corpus_of
from pages.state.url import OF_ONE_CORPUS
from pages.state.workspace import check_room_for, is_public, library, say_how_long_work_is_kept
from pages.widgets.bin import bin_section
from pages.widgets.confirm import attempt
from pages.widgets.missing_corpus import explain_missing
from pages.widgets.navigation import go_to, say_done, start_page
from pages.widgets.text import literal
from sc_core.corpus.builtin import DEFAULT_CORPUS
from sc_core.corpus.index import Corpus
from sc_core.corpus.readers.formats import FORMATS
from sc_core.runtime.errors import UserError
from sc_core.workspace.corpora import Uploads

start_page("What texts do I have?")
corpora = library()
entries, drafts = corpora.entries(), corpora.drafts()
every = drafts | entries
if url.get("preview") not in ("", url.get("corpus"), url.get("against"), *every):
    explain_missing(url.get("preview"))
name = next(n for n in (url.get("preview"), url.get("corpus"), DEFAULT_CORPUS) if n in every)
entry = every[name]


def draft(uploads: Uploads, path: str) -> None:
    if bool(uploads) == bool(path.strip()):
        raise UserError("Either upload files or give a path.")
    check_room_for(uploads)
    url.update({"preview": corpora.draft_uploads(uploads) if uploads else corpora.draft_path(path)})


if name not in drafts:
    with st.form("add", clear_on_submit=True):
        st.subheader("Add a corpus", anchor=False)
        st.caption(
            f"It reads {', '.join(each.name for each in reversed(FORMATS))}, zipped or not. "
            "A table of metadata beside the texts is joined to them."
        )
        left, right = st.columns(2)
        files = left.file_uploader(
            "Upload files", accept_multiple_files=True, help="They become one corpus."
        )
        help = "It is read where it is, and never changed."
        label = "Or the path of a file or folder here"
        typed = "" if is_public() else right.text_input(label, help=help)
        say_how_long_work_is_kept()
        if st.form_submit_button("Preview", type="primary"):
            attempt(lambda: draft([(file.name, file.getvalue()) for file in files], typed))

bin_place = st.container()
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
source = chosen_source(name, entry)
corpus = corpus_of(replace(entry, source=source), "preview")
with choices:
    changed = reading_choices(name, entry, corpus) if entry.folder else entry


def size(corpus: Corpus) -> str:
    count = len(corpus.documents)
    years = ", from {} to {}".format(*corpus.years) if corpus.years else ", with no dates"
    return f"{count:,} document{'s' * (count > 1)} and {len(corpus.token_type):,} words{years}"


def save() -> None:
    if entry.folder and corpus:
        spell_out_studies(name, entry, corpus)
        corpora.save(changed)
        say_done(f"“{changed.title}” is {'added' if name in drafts else 'saved'}: {size(corpus)}.")


def study() -> None:
    if name in drafts or changed != entry:
        save()
    go_to("ranking", corpus=name, preview=None, **OF_ONE_CORPUS)


with actions:
    label = "Add and study" if name in drafts else "Study this corpus"
    if st.button(label, f"study-{name}", type="primary", disabled=not corpus):
        attempt(study)
    if entry.folder:
        label = "Add" if name in drafts else "Save changes"
        if st.button(label, f"save-{name}", disabled=not corpus):
            attempt(save)
        if name not in drafts:
            files_button(name, entry, corpus)
        remove_button(name, entry, corpus, is_draft=name in drafts)
with bin_place:
    bin_section()
if corpus:
    preview(name, corpus)
