#pragma once

#include "gui/api/api.h"

#include <QWidget>

class QLineEdit;
class QTreeWidget;

namespace thresher::gui {

class Placeholder;

/// Every metric of a trial in numbers: at its best validation, last, lowest and highest.
class ValuesPane : public QWidget {
    Q_OBJECT

public:
    ValuesPane();

    /// The objective comes first.
    void setValues(const MetricSummaries& summaries, const std::string& objective);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void list();

    MetricSummaries m_summaries;
    SeriesName m_objective;
    QLineEdit* m_search;
    QTreeWidget* m_table;
    Placeholder* m_placeholder;
};

} // namespace thresher::gui
