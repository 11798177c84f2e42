"""Do the methods agree, and where do they differ?"""

from pages.widgets.adaptation import adaptation_section
from pages.widgets.agreement import agreement_section
from pages.widgets.covariance import covariance_sections
from pages.widgets.navigation import start_page
from pages.widgets.view import current_study
from pages.widgets.workspace import is_public

start_page("Do the methods agree?")
study = current_study()
agreement_section(study)
if not study.settings.is_static:
    covariance_sections(study)
    if not is_public():
        adaptation_section(study)
