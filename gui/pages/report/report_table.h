#pragma once

#include "gui/models/trial_groups.h"
#include "gui/pages/comparison/side_by_side.h"
#include "gui/pages/report/html.h"

namespace thresher::gui {

struct ReportTable {
    PlainTable plain;
    /// Of a dot at the start of each row; none for no dots.
    std::vector<QColor> colours;

    /// For rows that begin with a group's name.
    void takeColoursFrom(const std::vector<TrialGroup>& groups);
};

/// Its reader can sort it by any column.
void writeTable(Html& html, const ReportTable& table);
/// In several tables if there are more trials than fit a page's width.
void writeSideBySide(Html& html, const SideBySide& sheet, const std::vector<ComparedTrial>& trials);

} // namespace thresher::gui
