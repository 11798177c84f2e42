"""Do the methods agree, and where do they differ?"""

from pages.methods_sections.adaptation import adaptation_section
from pages.methods_sections.agreement import agreement_section, chosen_methods
from pages.methods_sections.covariance import covariance_sections
from pages.state.ranking import current_ranking
from pages.state.study import current_study
from pages.state.workspace import is_public
from pages.widgets.navigation import start_page
from pages.widgets.pair import two_periods

start_page("Do the methods agree?")
study = current_study()
methods = chosen_methods(study)
# The sections share the vectors of the study's own ranking, so that comes first.
needs_ranking = study.method.reads_uses or study.settings.method in methods
is_ready = not needs_ranking or current_ranking(study) is not None
if is_ready:
    agreement_section(study, methods)
if study.method.reads_uses:
    pair = two_periods(study)
    if is_ready:
        covariance_sections(pair)
    if not is_public():
        adaptation_section(pair)
