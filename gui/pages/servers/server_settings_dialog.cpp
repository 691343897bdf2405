#include "gui/pages/servers/server_settings_dialog.h"

#include "gui/look/display.h"
#include "gui/look/notice_bar.h"
#include "gui/pages/servers/server_dialog_layout.h"
#include "gui/pages/servers/server_form.h"

#include <QDialogButtonBox>

namespace thresher::gui {

ServerSettingsDialog::ServerSettingsDialog(Session& session, const api::AgentView& agent, QWidget* parent)
    : QDialog(parent) {
    auto* form = new ServerForm(agent.server.settings);
    auto* problem = new NoticeBar;
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    QVBoxLayout* column = serverDialogColumn(*this, tr("Settings of %1").arg(nameText(agent)), 32);
    column->addWidget(form, 1);
    column->addWidget(problem);
    column->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this, &session, form, problem, name = agent.server.name] {
        session.request(
            api::ChangeAgent{name, form->assignments()}, this, [this](const api::AgentView& /*changed*/) { accept(); },
            [problem](const Message& error) { problem->report(textOf(error)); });
    });
}

} // namespace thresher::gui
