#pragma once

#include "gui/api/api.h"

#include <QWidget>

class QComboBox;
class QPushButton;

namespace thresher::gui {

/// Shows the config's objective and its direction, and offers the metrics that a test has seen.
class ObjectivePicker : public QWidget {
    Q_OBJECT

public:
    ObjectivePicker();

    void setMetrics(std::vector<SeriesName> metrics);
    void setObjective(const QString& name, bool smallerIsBetter);

Q_SIGNALS:
    void picked(const QString& name, bool smallerIsBetter);

private:
    QPushButton* makeDirection(const QString& text, bool smallerIsBetter);
    void showObjective();

    QComboBox* m_names;
    QPushButton* m_minimise;
    QPushButton* m_maximise;
    QString m_objective;
    bool m_smallerIsBetter = true;
};

} // namespace thresher::gui
