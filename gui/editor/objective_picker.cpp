#include "gui/editor/objective_picker.h"

#include "common/config/metric_names.h"
#include "gui/look/display.h"
#include "gui/look/widgets.h"

#include <QComboBox>

namespace thresher::gui {

ObjectivePicker::ObjectivePicker()
    : m_names(makeChoice(tr("Objective"))), m_minimise(makeDirection(tr("Minimise"), true)),
      m_maximise(makeDirection(tr("Maximise"), false)) {
    m_names->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_names->setMinimumContentsLength(10);
    m_names->setPlaceholderText(tr("Choose one"));
    setLayout(row({makeTag(TextRole::Body, tr("Objective")), {m_names, 1}, row({m_minimise, m_maximise}, 2)}));
    connect(m_names, &QComboBox::textActivated, this, [this](const QString& name) {
        if (name != m_objective) {
            Q_EMIT picked(name, smallerIsBetterByName(name.toStdString()).value_or(m_smallerIsBetter));
        }
    });
}

void ObjectivePicker::setMetrics(std::vector<SeriesName> metrics) {
    std::ranges::stable_partition(metrics, [](const SeriesName& metric) { return metric.group == "validation"; });
    QStringList names;
    std::ranges::transform(metrics, std::back_inserter(names), [](const SeriesName& one) { return textOf(one.name); });
    names.removeDuplicates();
    m_names->clear();
    m_names->addItems(names);
    showObjective();
}

void ObjectivePicker::setObjective(const QString& name, bool smallerIsBetter) {
    m_objective = name;
    m_smallerIsBetter = smallerIsBetter;
    showObjective();
}

QPushButton* ObjectivePicker::makeDirection(const QString& text, bool smallerIsBetter) {
    QPushButton* button = makeButton(text, {}, [this, smallerIsBetter] {
        Q_EMIT picked(m_names->currentIndex() >= 0 ? m_names->currentText() : m_objective, smallerIsBetter);
        // The click has toggled the button, whatever the config now says.
        showObjective();
    });
    button->setCheckable(true);
    return button;
}

void ObjectivePicker::showObjective() {
    m_names->setCurrentIndex(m_names->findText(m_objective, Qt::MatchFixedString));
    m_minimise->setChecked(m_smallerIsBetter);
    m_maximise->setChecked(!m_smallerIsBetter);
}

} // namespace thresher::gui
