#pragma once

#include <QWidget>

class QLabel;
class QSlider;

namespace thresher::gui {

/// A slider over the steps that there are. The left and right arrow keys move it from anywhere in `scope`.
class StepBar : public QWidget {
    Q_OBJECT

public:
    explicit StepBar(QWidget* scope);

    /// `steps` rise, and `place` is among them. It emits nothing.
    void setSteps(const std::vector<std::int64_t>& steps, std::size_t place);

Q_SIGNALS:
    void moved(std::size_t place);

private:
    QSlider* m_slider;
    QLabel* m_step;
};

} // namespace thresher::gui
