#pragma once

#include "gui/pages/servers/server_task_dialog.h"

class QLineEdit;

namespace thresher::gui {

class ServerForm;

/// Three steps: the server's name for ssh, its settings, and putting the agent there.
class AddServerWizard : public ServerTaskDialog {
    Q_OBJECT

public:
    AddServerWizard(Session& session, QWidget* parent);

Q_SIGNALS:
    void added(const std::string& name);

private:
    enum class Step : std::uint8_t { Name, Settings, Install };

    void goTo(Step step);
    void install();

    QLineEdit* m_host;
    ServerForm* m_form;
    std::array<QLabel*, 3> m_titles;
    std::array<QWidget*, 2> m_pages{};
    QPushButton* m_back;
    QPushButton* m_next;
    Step m_step = Step::Name;
};

/// The names in the `Host` lines of an ssh config, without the patterns.
QStringList sshHostsIn(const QString& config);

} // namespace thresher::gui
