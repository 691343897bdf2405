#pragma once

#include "gui/look/widgets.h"

namespace thresher::gui {

/// What a view says in place of its contents, while it is empty, is loading or has failed. It lies over that view.
class Placeholder : public QWidget {
    Q_OBJECT

public:
    explicit Placeholder(QWidget* view);

    void showMessage(const QString& iconName, const QString& title, const QString& text = {},
                     const QString& remedy = {}, Callback onRemedy = {});
    void showLoading();
    void showFailure(const QString& why, Callback retry);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fit();

    Symbol* m_icon;
    QLabel* m_title;
    QLabel* m_text;
    QPushButton* m_button;
    Callback m_onRemedy;
};

class Refresher;

/// Has the placeholder say why a load has failed, and offer another try.
void showFailuresIn(Placeholder* placeholder, Refresher* refresher);

} // namespace thresher::gui
