#include "gui/window/attach_dialog.h"

#include "gui/client/attaching.h"
#include "gui/look/display.h"
#include "gui/look/notice_bar.h"

#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace thresher::gui {

AttachDialog::AttachDialog(Session& session, QWidget* parent) : QDialog(parent) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Use a master on a server"));
    const Workspace& workspace = session.workspace();
    const Attachment present = workspace.attachment().value_or(Attachment{});
    auto* form = new QFormLayout;
    const auto addField = [&](const QString& name, const QString& hint, const std::string& value) {
        QLineEdit* field = makeField(name, hint);
        field->setText(textOf(value));
        form->addRow(makeTag(TextRole::Body, name), field);
        return field;
    };
    QLineEdit* address = addField(tr("Address"), tr("An SSH name, or tcp://host:port"), present.address);
    QLineEdit* key = addField(tr("Its key"), tr("For tcp: from “thresher key” there"), present.key);
    QLineEdit* program = addField(tr("Program there"), {}, present.program);
    QLineEdit* folder = addField(tr("Workspace there"), tr("The default"), present.workspace);
    const auto enableFields = [=] {
        const bool isTcp = address->text().trimmed().startsWith("tcp://");
        key->setEnabled(isTcp);
        program->setEnabled(!isTcp);
        folder->setEnabled(!isTcp);
    };
    connect(address, &QLineEdit::textChanged, this, enableFields);
    enableFields();

    auto* problem = new NoticeBar;
    const auto perform = [this, problem](std::function<void()> work) {
        problem->hide();
        setEnabled(false);
        runInBackground(this, std::move(work), [this, problem](const Message& error) {
            setEnabled(true);
            if (error) {
                problem->report(textOf(error));
            } else {
                accept();
            }
        });
    };
    QPushButton* use = makePrimaryButton(tr("Attach"), {}, [=] {
        const auto valueOf = [](const QLineEdit* field) { return field->text().trimmed().toStdString(); };
        perform([workspace, wanted = Attachment{valueOf(address), valueOf(key), valueOf(program), valueOf(folder)}] {
            attach(workspace, wanted);
        });
    });
    QPushButton* leave = makeButton(tr("Detach"), {}, [=] { perform([workspace] { detach(workspace); }); });
    leave->setEnabled(!present.address.empty());
    layOutPage(*this, {makeLabel(TextRole::Title, windowTitle()),
                       makeLabel(TextRole::Body, tr("This window and the command line then show that master's "
                                                    "experiments. Yours stay here, and are back when you detach.")),
                       form,
                       makeLabel(TextRole::Caption, textOf(Message{"person.shares_user"})),
                       problem,
                       {},
                       row({leave, {}, makeButton(tr("Cancel"), {}, [this] { reject(); }), use})});
    use->setDefault(true);
    resize(620, 400);
}

} // namespace thresher::gui
