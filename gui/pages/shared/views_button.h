#pragma once

#include "gui/models/view_state.h"

#include <QPushButton>

namespace thresher::gui {

/// Saves a page's view under a name, and brings saved ones back.
class ViewsButton : public QPushButton {
    Q_OBJECT

public:
    explicit ViewsButton(ViewState& view);

private:
    void fillMenu();
    void askForName();

    ViewState& m_view;
};

} // namespace thresher::gui
