from functools import partial

from pi_controller.art.icons import icon
from pi_controller.art.paper.leaflet import Step
from pi_controller.art.paper.sheets import PrintJob
from pi_controller.games.plain.kit import Kit, documents_of, guide

from .art.poster import poster
from .settings import Sections


def kit(sections: Sections, job: PrintJob) -> Kit:
    title, outline = job.labels.title("ladder"), {"turn": {"climb": icon("snake")}}
    page = partial(guide, "ladder", poster(title), [outline], job, rungs=sections.ladder.rungs)
    (rules,) = documents_of("ladder", job, guide=[page]).values()
    return Kit([rules], {title: [Step(icon("snake"), rules.file, job.labels("kit.about_guide"))]})
