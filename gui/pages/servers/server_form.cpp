#include "gui/pages/servers/server_form.h"

#include "common/config/keys.h"
#include "common/config/server_settings.h"
#include "gui/look/display.h"
#include "gui/look/widgets.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QTabWidget>

namespace thresher::gui {
namespace {

QString settingText(const Json& value) {
    if (value.is_array()) {
        return textOf(Message{"general.list", {{"items", value}}});
    }
    return value.is_null() ? QString() : textOf(displayText(value));
}

} // namespace

ServerForm::ServerForm(Json settings)
    : m_settings(std::move(settings)), m_variables(new QPlainTextEdit),
      m_isCluster(new QCheckBox(tr("This is the login node of a Slurm cluster"))) {
    const std::map<std::string, std::pair<QString, QString>> words{
        {"data_folder", {tr("Data folder"), "~/.local/state/thresher"}},
        {"storage_budget_gb", {tr("Storage budget, in GB"), tr("None")}},
        {"python", {tr("Python"), tr("python3, or a path such as ~/venv/bin/python")}},
        {"setup", {tr("Set-up commands"), tr("Such as: module load cuda && conda activate lab")}},
        {"env", {tr("Variables"), tr("NAME=value, a line each")}},
        {"proxy", {tr("Proxy"), tr("None")}},
        {"label", {tr("Label"), tr("None: it takes the experiments without one")}},
        {"gpus", {tr("Allowed GPUs"), tr("All, or such as: 0, 1, 3")}},
        {"leave_free", {tr("GPUs to leave free"), "0"}},
        {"slots_per_gpu", {tr("Trials on each GPU"), "1"}},
        {"gpu_cooldown", {tr("Cool-down, in seconds"), "30"}},
        {"cpu_slots", {tr("CPU slots instead"), tr("No")}},
        {"interface", {tr("Network interface"), tr("The first that reaches the other servers")}},
        {"containers", {tr("Containers"), tr("auto, apptainer, docker or none")}},
        {"partition", {tr("Partition"), tr("The cluster's default")}},
        {"account", {tr("Account"), tr("The cluster's default")}},
        {"time_limit", {tr("Time limit"), "4:00:00"}},
        {"max_jobs", {tr("Most jobs at a time"), "4"}},
        {"job_nodes", {tr("Nodes in a job"), "1"}},
        {"job_gpus", {tr("GPUs on each node"), "1"}},
        {"gpu_type", {tr("GPU type"), tr("Any")}},
        {"job_cpus", {tr("Cores on each node"), tr("4 for each GPU")}},
        {"job_memory", {tr("Memory on each node"), tr("The cluster's default")}},
        {"batch_args", {tr("Options for sbatch"), tr("Such as: --qos=long")}},
        {"save_seconds", {tr("Seconds to save before the limit"), "300"}},
        {"idle_seconds", {tr("Seconds that a job may idle"), "60"}}};
    QTabWidget* tabs = makeTabs(tr("Kinds of settings"));
    const auto addPage = [&](const QString& title) {
        auto* page = new QWidget;
        tabs->addTab(makeScrollArea(page), title);
        auto* form = new QFormLayout(page);
        form->setContentsMargins(0, 8, 4, 0);
        form->setVerticalSpacing(4);
        return form;
    };
    QFormLayout* trials = addPage(tr("Trials"));
    QFormLayout* devices = addPage(tr("Slots and network"));
    QFormLayout* jobs = addPage(tr("Slurm"));
    setLayout(column({tabs}));
    layout()->setContentsMargins({});
    m_isCluster->setChecked(!textIn(m_settings, "batch").empty());
    jobs->addRow(m_isCluster);
    QFormLayout* form = trials;
    for (const Key& key : serverKeys().children) {
        form = key.name == "gpus" ? devices : form;
        if (key.name == "batch") {
            form = jobs;
            continue;
        }
        const auto& [label, placeholder] = words.at(key.name);
        QWidget* field = m_variables;
        if (key.type == Key::Type::FreeMap) {
            m_variables->setPlaceholderText(placeholder);
            m_variables->setTabChangesFocus(true);
            m_variables->setFixedHeight((fontMetrics().lineSpacing() * 2) + 14);
            for (const auto& [name, value] : m_settings[key.name].items()) {
                m_variables->appendPlainText(textOf(name) + "=" + settingText(value));
            }
        } else {
            field = m_fields[key.name] = new QLineEdit(settingText(m_settings[key.name]));
            m_fields[key.name]->setPlaceholderText(placeholder);
        }
        field->setAccessibleName(label);
        field->setToolTip(asToolTip(textOf(key.name + ": " + translate(key.help.c_str())).remove('`')));
        (key.name == "containers" ? trials : form)->addRow(label, field);
        if (form == jobs) {
            field->setEnabled(m_isCluster->isChecked());
            connect(m_isCluster, &QCheckBox::toggled, field, &QWidget::setEnabled);
        }
    }
}

std::vector<std::string> ServerForm::assignments() const {
    std::vector<std::string> all{m_isCluster->isChecked() ? "batch=slurm" : "batch="};
    for (const auto& [name, field] : m_fields) {
        const QString text = field->isEnabledTo(this) ? field->text() : QString();
        if (text != settingText(m_settings.at(name))) {
            all.push_back(name + "=" + text.trimmed().toStdString());
        }
    }
    all.emplace_back("env=");
    for (const QString& line : m_variables->toPlainText().split('\n', Qt::SkipEmptyParts)) {
        all.push_back("env." + line.toStdString());
    }
    return all;
}

} // namespace thresher::gui
