#pragma once

#include "gui/look/notice_bar.h"
#include "gui/models/comparison.h"

namespace thresher::gui {

/// Says which trials have not got into the comparison or have left it, and offers the remedy.
class ComparisonNotices : public QObject {
    Q_OBJECT

public:
    ComparisonNotices(Comparison& comparison, QWidget* page);

private:
    void showRefusal(Comparison::Members wanted);
    void showMissing();

    Comparison& m_comparison;
    NoticeBar* m_outcome;
    NoticeBar* m_missing;
    /// Those of which `m_outcome` speaks.
    Comparison::Members m_members;
};

} // namespace thresher::gui
