"""Do the methods agree, and where do they differ?"""

from pages.widgets.adaptation import adaptation_section
from pages.widgets.agreement import agreement_section, chosen_methods
from pages.widgets.covariance import covariance_sections
from pages.widgets.navigation import start_page
from pages.widgets.view import all_periods, current_ranking, current_study
from pages.widgets.workspace import is_public

start_page("Do the methods agree?")
study = current_study()
methods = chosen_methods(study)
# Both sections build on the study's own ranking, whose progress can be shown only once.
needs_ranking = study.settings.method in methods and not all_periods()
if not needs_ranking or current_ranking(study) is not None:
    agreement_section(study, methods)
    if not study.settings.is_static:
        covariance_sections(study)
if not (study.settings.is_static or is_public()):
    adaptation_section(study)
