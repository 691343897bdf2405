#include "gui/pages/start/job_dialog.h"

#include "common/os/process.h"
#include "gui/client/server_care.h"
#include "gui/look/display.h"
#include "gui/look/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QSettings>
#include <QSpinBox>

namespace thresher::gui {
namespace {

constexpr const char* lastJobFolderKey = "jobFolder";

bool namesRequirements(const std::string& assignment) {
    return assignment.starts_with("environment.requirements=");
}

} // namespace

JobDialog::JobDialog(AppContext& app, JobOrder order, QWidget* parent)
    : RequestDialog(parent, tr("Run a command"),
                    tr("It runs once, in a copy of the folder, as soon as slots are free. Its log, metrics and outputs "
                       "are kept."),
                    tr("Start")),
      m_app(app), m_order(std::move(order)), m_command(makeField(tr("Command"), "python3 train.py --lr 0.1")),
      m_folder(makeField(tr("Folder"))), m_name(makeField(tr("Name"), tr("As its script"))), m_slots(new QSpinBox),
      m_after(makeChoice(tr("Start"), {tr("At once")})),
      m_buildsEnvironment(new QCheckBox(tr("Build it from the project's requirements"))) {
    m_command->setText(textOf(m_order.commandText()));
    m_command->setCursorPosition(0);
    m_folder->setText(m_order.folder.empty() ? QSettings().value(lastJobFolderKey).toString()
                                             : textOf(m_order.folder.string()));
    m_name->setText(textOf(m_order.name));
    m_slots->setAccessibleName(tr("Slots"));
    m_slots->setRange(0, wire::mostCpuSlots);
    m_slots->setValue(m_order.slots);
    m_after->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (const api::ExperimentView& other : app.experiments().all()) {
        if (!hasEnded(other.state) || other.id == m_order.after) {
            m_after->addItem(tr("After %1").arg(app.experiments().labelOf(other.id)), qlonglong{numberOf(other.id)});
        }
    }
    m_after->setCurrentIndex(m_order.after ? std::max(0, m_after->findData(qlonglong{numberOf(*m_order.after)})) : 0);
    m_buildsEnvironment->setChecked(std::ranges::any_of(m_order.overrides, namesRequirements));
    QToolButton* browse = makeIconButton(tr("Choose a folder"), "folder", [this] {
        if (const QString chosen = QFileDialog::getExistingDirectory(this, tr("Choose a folder"), m_folder->text());
            !chosen.isEmpty()) {
            m_folder->setText(chosen);
        }
    });
    addRow(m_command->accessibleName(), m_command);
    addRow(m_folder->accessibleName(), widgetOf(row({{m_folder, 1}, browse})));
    addRow(m_name->accessibleName(), m_name);
    addRow(m_slots->accessibleName(), m_slots);
    addRow(m_after->accessibleName(), m_after);
    addRow(tr("Python environment"), m_buildsEnvironment);
    m_command->setFocus();
}

void JobDialog::send() {
    if (QLineEdit* empty = m_command->text().trimmed().isEmpty() ? m_command : m_folder;
        empty->text().trimmed().isEmpty()) {
        empty->setFocus();
        return;
    }
    JobOrder order = m_order;
    if (m_command->text() != textOf(m_order.commandText())) {
        order.command = {m_command->text().trimmed().toStdString()};
    }
    order.folder = expandHome(m_folder->text().trimmed().toStdString());
    order.name = m_name->text().trimmed().toStdString();
    order.slots = m_slots->value();
    order.after =
        m_after->currentIndex() > 0 ? std::optional(ExperimentId{m_after->currentData().toLongLong()}) : std::nullopt;
    if (!m_buildsEnvironment->isChecked()) {
        std::erase_if(order.overrides, namesRequirements);
    } else if (std::ranges::none_of(order.overrides, namesRequirements)) {
        order.overrides.emplace_back("environment.requirements=auto");
    }
    const auto submit = [order, workspace = m_app.session().workspace()](Client& client) {
        const api::Submit request = prepareJob(order, workspace);
        ServerCare(client, {}).supplyUvFor(request);
        return client.call(request);
    };
    m_app.session().work(
        this, submit,
        [this](const api::ExperimentView& started) {
            QSettings().setValue(lastJobFolderKey, m_folder->text());
            accept();
            m_app.reveal(started);
        },
        awaitReply());
}

} // namespace thresher::gui
