#include "gui/models/display.h"

#include <QCoreApplication>
#include <QLocale>

#include <cmath>

namespace thresher::gui {

std::string translate(const char* english) {
    return QCoreApplication::translate("Message", english).toStdString();
}

QString textOf(const std::string& text) {
    return QString::fromStdString(text);
}

QString textOf(const Message& message) {
    return textOf(wording(message, translate));
}

QString textOf(ExperimentState state) {
    static constexpr std::array names{QT_TRANSLATE_NOOP("State", "Active"),   QT_TRANSLATE_NOOP("State", "Paused"),
                                      QT_TRANSLATE_NOOP("State", "Stopping"), QT_TRANSLATE_NOOP("State", "Completed"),
                                      QT_TRANSLATE_NOOP("State", "Canceled"), QT_TRANSLATE_NOOP("State", "Failed")};
    return QCoreApplication::translate("State", names.at(static_cast<std::size_t>(state)));
}

QString textOf(TrialState state) {
    static constexpr std::array names{QT_TRANSLATE_NOOP("State", "Queued"),    QT_TRANSLATE_NOOP("State", "Running"),
                                      QT_TRANSLATE_NOOP("State", "Paused"),    QT_TRANSLATE_NOOP("State", "Stopped"),
                                      QT_TRANSLATE_NOOP("State", "Completed"), QT_TRANSLATE_NOOP("State", "Canceled"),
                                      QT_TRANSLATE_NOOP("State", "Failed")};
    return QCoreApplication::translate("State", names.at(static_cast<std::size_t>(state)));
}

QString valueText(const Json& value) {
    if (value.is_number_integer()) {
        return QLocale().toString(value.get<qlonglong>());
    }
    if (value.is_number_float() && std::isfinite(value.get<double>())) {
        return QLocale().toString(value.get<double>(), 'g', 4);
    }
    return textOf(displayText(value));
}

QString asToolTip(const QString& text) {
    return text.isEmpty() ? text : "<p>" + text.toHtmlEscaped() + "</p>";
}

QColor colourOf(TrialId trial) {
    // Steps of the golden angle keep neighbouring ids far apart in hue.
    const double hue = std::fmod(0.97 + (static_cast<double>(numberOf(trial)) * 0.618034), 1.0);
    return QColor::fromHslF(static_cast<float>(hue), 0.62F, 0.46F);
}

QColor colourOfGpu(int index) {
    return colourOf(TrialId{index + 1});
}

QString nameText(const api::AgentView& agent) {
    return agent.server.name == localAgentName ? QCoreApplication::translate("Agent", "This machine")
                                               : textOf(agent.server.name);
}

QColor colourOf(ExperimentState state) {
    switch (state) {
    case ExperimentState::Active:
        return {0x2f, 0x7d, 0xe1};
    case ExperimentState::Completed:
        return {0x2e, 0x9e, 0x5b};
    case ExperimentState::Failed:
        return {0xd6, 0x45, 0x45};
    case ExperimentState::Canceled:
        return {0x8a, 0x8f, 0x98};
    default:
        return {0xd9, 0x92, 0x1a};
    }
}

} // namespace thresher::gui
