#include "gui/pages/media/step_bar.h"

#include "gui/look/display.h"
#include "gui/look/widgets.h"

#include <QAction>
#include <QSlider>

namespace thresher::gui {

StepBar::StepBar(QWidget* scope) : m_slider(new QSlider(Qt::Horizontal)), m_step(makeTag(TextRole::Body)) {
    const auto stepper = [&](const QString& name, const QString& symbol, Qt::Key key, int by) {
        const auto move = [this, by] { m_slider->setValue(m_slider->value() + by); };
        QAction* action = makeAction(this, name, {}, move, key);
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        scope->addAction(action);
        QToolButton* button = makeIconButton(name, symbol, move);
        button->setAutoRepeat(true);
        return button;
    };
    m_slider->setAccessibleName(tr("Step"));
    setFocusProxy(m_slider);
    setLayout(row({m_step,
                   stepper(tr("Previous step"), "left", Qt::Key_Left, -1),
                   {m_slider, 1},
                   stepper(tr("Next step"), "right", Qt::Key_Right, 1)},
                  4));
    connect(m_slider, &QSlider::valueChanged, this, [this](int place) { Q_EMIT moved(place); });
}

void StepBar::setSteps(const std::vector<std::int64_t>& steps, std::size_t place) {
    const auto textAt = [&](std::size_t at) { return tr("Step %1").arg(valueText(steps.at(at))); };
    const QSignalBlocker quiet(m_slider);
    m_slider->setRange(0, static_cast<int>(steps.size()) - 1);
    m_slider->setValue(static_cast<int>(place));
    m_slider->setEnabled(steps.size() > 1);
    m_step->setText(textAt(place));
    // The slider must not move under the pointer as the number grows.
    m_step->setMinimumWidth(fontMetrics().horizontalAdvance(textAt(steps.size() - 1) + "0"));
}

} // namespace thresher::gui
