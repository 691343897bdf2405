#include "gui/pages/welcome_page.h"

#include "gui/pages/widgets.h"

#include <QAction>
#include <QPushButton>
#include <QVBoxLayout>

namespace thresher::gui {

WelcomePage::WelcomePage(QAction& open, QAction& demo) {
    auto* column = new QVBoxLayout(this);
    column->setSpacing(12);
    column->addStretch(2);
    for (QLabel* label :
         {makeLabel(TextRole::Heading, tr("Start an experiment")),
          makeLabel(TextRole::Caption, tr("Drop a YAML config on this window, or see a search at work first."))}) {
        label->setAlignment(Qt::AlignCenter);
        column->addWidget(label);
    }
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    for (QAction* action : {&open, &demo}) {
        auto* button = new QPushButton(action->text());
        button->setMinimumSize(160, 34);
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        buttons->addWidget(button);
    }
    buttons->addStretch();
    column->addLayout(buttons);
    column->addStretch(3);
}

} // namespace thresher::gui
