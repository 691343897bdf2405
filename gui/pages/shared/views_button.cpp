#include "gui/pages/shared/views_button.h"

#include "gui/look/widgets.h"

#include <QInputDialog>
#include <QMenu>

namespace thresher::gui {

ViewsButton::ViewsButton(ViewState& view) : QPushButton(tr("Views")), m_view(view) {
    setMenu(new QMenu(this));
    connect(menu(), &QMenu::aboutToShow, this, &ViewsButton::fillMenu);
}

void ViewsButton::fillMenu() {
    qDeleteAll(menu()->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    menu()->clear();
    auto* removal = new QMenu(tr("Delete"), menu());
    for (const QString& name : m_view.names()) {
        const QString label = QString(name).replace('&', "&&");
        menu()->addAction(label, this, [this, name] { m_view.restore(name); });
        removal->addAction(label, this, [this, name] {
            confirm(this, tr("Delete the view “%1”?").arg(name), tr("Delete"), [this, name] { m_view.remove(name); });
        });
    }
    menu()->addSeparator();
    menu()->addAction(tr("Save this view as…"), this, &ViewsButton::askForName);
    menu()->addMenu(removal)->setEnabled(!removal->isEmpty());
    menu()->addAction(tr("Back to the default view"), &m_view, &ViewState::reset);
}

void ViewsButton::askForName() {
    auto* dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Save this view"));
    dialog->setLabelText(tr("Name"));
    dialog->setOkButtonText(tr("Save"));
    connect(dialog, &QInputDialog::textValueSelected, this, [this](const QString& typed) {
        const QString name = typed.simplified();
        if (m_view.names().contains(name)) {
            confirm(this, tr("Replace the view “%1”?").arg(name), tr("Replace"), [this, name] { m_view.saveAs(name); });
        } else if (!name.isEmpty()) {
            m_view.saveAs(name);
        }
    });
    dialog->open();
}

} // namespace thresher::gui
