#include "gui/pages/server_form.h"

#include "common/config/keys.h"
#include "common/config/server_settings.h"
#include "gui/models/display.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace thresher::gui {
namespace {

QString settingText(const Json& value) {
    if (value.is_array()) {
        return textOf(Message{"general.list", {{"items", value}}});
    }
    return value.is_null() ? QString() : textOf(displayText(value));
}

} // namespace

ServerForm::ServerForm(Json settings) : m_settings(std::move(settings)), m_variables(new QPlainTextEdit) {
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
        {"interface", {tr("Network interface"), tr("The first that reaches the other servers")}}};
    auto* form = new QFormLayout(this);
    form->setContentsMargins(0, 0, 0, 0);
    for (const Key& key : serverKeys().children) {
        const auto& [label, placeholder] = words.at(key.name);
        QWidget* field = m_variables;
        if (key.type == Key::Type::FreeMap) {
            m_variables->setPlaceholderText(placeholder);
            m_variables->setTabChangesFocus(true);
            m_variables->setFixedHeight(fontMetrics().lineSpacing() * 4);
            for (const auto& [name, value] : m_settings[key.name].items()) {
                m_variables->appendPlainText(textOf(name) + "=" + settingText(value));
            }
        } else {
            field = m_fields[key.name] = new QLineEdit(settingText(m_settings[key.name]));
            m_fields[key.name]->setPlaceholderText(placeholder);
        }
        field->setAccessibleName(label);
        field->setToolTip(asToolTip(textOf(key.name + ": " + translate(key.help.c_str())).remove('`')));
        form->addRow(label, field);
    }
}

std::vector<std::string> ServerForm::assignments() const {
    std::vector<std::string> all;
    for (const auto& [name, field] : m_fields) {
        if (field->text() != settingText(m_settings.at(name))) {
            all.push_back(name + "=" + field->text().trimmed().toStdString());
        }
    }
    all.emplace_back("env=");
    for (const QString& line : m_variables->toPlainText().split('\n', Qt::SkipEmptyParts)) {
        all.push_back("env." + line.toStdString());
    }
    return all;
}

} // namespace thresher::gui
