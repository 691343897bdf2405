#include "gui/look/finding_list.h"

#include "gui/look/display.h"
#include "gui/look/widgets.h"

#include <QCoreApplication>

namespace thresher::gui {
namespace {

struct Findings {
    Q_DECLARE_TR_FUNCTIONS(Findings)
};

} // namespace

QWidget* makeFindingList(std::vector<Finding> findings) {
    const std::array looks{std::tuple{"good", &Theme::good, Findings::tr("No problem")},
                           std::tuple{"warning", &Theme::warning, Findings::tr("Warning")},
                           std::tuple{"error", &Theme::bad, Findings::tr("Problem")}};
    std::ranges::stable_sort(findings, std::greater{}, &Finding::grade);
    QVBoxLayout* rows = column({}, 6);
    for (const Finding& finding : findings) {
        const auto& [symbol, colour, grade] = looks.at(static_cast<std::size_t>(finding.grade));
        auto* mark = new Symbol(icon(symbol, colour), 16);
        mark->setAccessibleName(grade);
        QHBoxLayout* line = row({mark, {makeLabel(TextRole::Body, textOf(finding.text)), 1}});
        line->setAlignment(mark, Qt::AlignTop);
        rows->addLayout(line);
    }
    return widgetOf(rows);
}

} // namespace thresher::gui
