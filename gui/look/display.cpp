#include "gui/look/display.h"

#include "common/base/terminal_text.h"
#include "common/messages/wording.h"
#include "common/os/process.h"
#include "gui/look/theme.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QDir>
#include <QLocale>
#include <QRegularExpression>

#include <cmath>
#include <numbers>

namespace thresher::gui {
namespace {

struct Display {
    Q_DECLARE_TR_FUNCTIONS(Display)
};

/// From Ottosson's Oklab, in which all hues of one lightness look equally light.
QColor fromOklch(double lightness, double chroma, double hue) {
    const double a = chroma * std::cos(hue);
    const double b = chroma * std::sin(hue);
    const double l = std::pow(lightness + (0.39634 * a) + (0.21580 * b), 3);
    const double m = std::pow(lightness - (0.10556 * a) - (0.06385 * b), 3);
    const double s = std::pow(lightness - (0.08948 * a) - (1.29149 * b), 3);
    const auto channel = [&](double ofL, double ofM, double ofS) {
        return static_cast<float>(std::pow(std::clamp((ofL * l) + (ofM * m) + (ofS * s), 0.0, 1.0), 1 / 2.2));
    };
    return QColor::fromRgbF(channel(4.07674, -3.30771, 0.23097), channel(-1.26844, 2.60976, -0.34132),
                            channel(-0.00420, -0.70342, 1.70761));
}

/// A template puts commands between backticks, as a terminal's user expects. Only the template's own become quotes, so
/// that the values in it stay as they are.
std::string translateWithQuotes(const char* english) {
    static const QRegularExpression command("`([^`]*)`");
    return textOf(translate(english)).replace(command, Display::tr("“%1”").arg("\\1")).toStdString();
}

} // namespace

std::string translate(const char* english) {
    return QCoreApplication::translate("Message", english).toStdString();
}

QString textOf(const std::string& text) {
    return QString::fromStdString(text);
}

QString textOf(const Message& message) {
    return textOf(wording(message, translateWithQuotes, QLocale().decimalPoint() == "," ? ',' : '.'));
}

QString stepsTitle(StepAxis axis) {
    return QStringList{Display::tr("Steps"), Display::tr("Epoch"), Display::tr("Reports"), Display::tr("Seconds")}.at(
        static_cast<int>(axis));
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

QString sizeInLocale(std::int64_t bytes) {
    return textOf(sizeText(bytes)).replace('.', QLocale().decimalPoint());
}

QString percentText(double share) {
    return Display::tr("%1%").arg(static_cast<int>(share * 100));
}

QString durationText(double seconds) {
    const auto whole = std::llround(std::clamp(seconds, 0.0, 1e12));
    const auto pair = [](const QString& both, const QString& alone, long long large, long long small) {
        return small == 0 ? alone.arg(large) : both.arg(large).arg(small);
    };
    if (seconds < 60) {
        return Display::tr("%1 s").arg(seconds < 10 ? QLocale().toString(std::max(0.0, seconds), 'g', 2)
                                                    : QString::number(whole));
    }
    if (whole < 3600) {
        return pair(Display::tr("%1 min %2 s"), Display::tr("%1 min"), whole / 60, whole % 60);
    }
    return whole < 86'400 ? pair(Display::tr("%1 h %2 min"), Display::tr("%1 h"), whole / 3600, whole / 60 % 60)
                          : pair(Display::tr("%1 d %2 h"), Display::tr("%1 d"), whole / 86'400, whole / 3600 % 24);
}

QString timeText(Millis time) {
    const QDateTime moment = QDateTime::fromMSecsSinceEpoch(time);
    // The C locale would write "31 12 2026".
    return QLocale().language() == QLocale::C ? moment.toString("yyyy-MM-dd HH:mm")
                                              : QLocale().toString(moment, QLocale::ShortFormat);
}

QString idText(TrialId trial) {
    return QString::number(numberOf(trial));
}

QString nameText(TrialId trial) {
    return Display::tr("Trial %1").arg(numberOf(trial));
}

QString nameText(const SeriesName& series) {
    return textOf(series.name + " (" + series.group + ")");
}

QString listText(const std::vector<std::string>& items) {
    return textOf(Message{"general.list", {{"items", items}}});
}

std::vector<std::string> labelsIn(const QString& text) {
    std::vector<std::string> labels;
    for (const QString& part : text.split(',')) {
        if (const auto label = part.trimmed().toStdString(); !label.empty() && std::ranges::count(labels, label) == 0) {
            labels.push_back(label);
        }
    }
    return labels;
}

QString bestText(const api::ExperimentView& experiment) {
    if (!experiment.bestTrial) {
        return {};
    }
    const QString name = QStringList{"%1", Display::tr("last %1"), Display::tr("mean %1")}
                             .at(static_cast<int>(experiment.scoring))
                             .arg(textOf(experiment.metric));
    return (experiment.smallerIsBetter ? Display::tr("Lowest %1: %2, in trial %3")
                                       : Display::tr("Highest %1: %2, in trial %3"))
        .arg(name, valueText(experiment.bestMetric), idText(*experiment.bestTrial));
}

QString progressText(const api::ExperimentView& experiment) {
    if (!experiment.secondsLeft) {
        return percentText(experiment.progress);
    }
    // An estimate to the second would claim too much, and flicker.
    const double grain = *experiment.secondsLeft < 55 ? 10 : 60;
    return Display::tr("%1 · %2 left")
        .arg(percentText(experiment.progress), durationText(std::ceil(*experiment.secondsLeft / grain) * grain));
}

std::optional<double> numberIn(const QString& text) {
    for (QLocale locale : {QLocale(), QLocale::c()}) {
        // Otherwise a German 0.001 would be read as 1.
        locale.setNumberOptions(QLocale::RejectGroupSeparator);
        bool isNumber = false;
        if (const double value = locale.toDouble(text, &isNumber); isNumber && std::isfinite(value)) {
            return value;
        }
    }
    return std::nullopt;
}

QString absolutePath(const QString& typed) {
    return QDir(textOf(expandHome(typed.trimmed().toStdString()))).absolutePath();
}

QString logText(std::string_view lines) {
    return textOf(harmlessText(lines.substr(0, lines.size() - 1)));
}

QString asToolTip(const QString& text) {
    return text.isEmpty() ? text : "<p>" + text.toHtmlEscaped().replace('\n', "<br>") + "</p>";
}

QString gitText(const GitState& git) {
    const QString commit = textOf(git.commit.substr(0, 12) + (git.branch.empty() ? "" : " (" + git.branch + ")"));
    return git.hasChanges ? Display::tr("%1, with changes").arg(commit) : commit;
}

QColor colourOf(TrialId trial) {
    // Steps of the golden angle keep neighbouring ids far apart in hue. The lightness suits both themes.
    const double turn = std::fmod(0.09 + (static_cast<double>(numberOf(trial)) * 0.618034), 1.0);
    return fromOklch(0.55 + (0.095 * static_cast<double>(numberOf(trial) % 3)), 0.15, 2 * std::numbers::pi * turn);
}

QColor colourOfIndex(int index) {
    return colourOf(TrialId{index + 1});
}

QString serverText(const std::string& agent) {
    return agent == localAgentName ? Display::tr("This machine") : textOf(agent);
}

QString nameText(const api::AgentView& agent) {
    return serverText(agent.server.name);
}

QString slotsText(const api::AgentView& agent) {
    return (agent.slots == 1 ? Display::tr("%1 of %2 %3 slot busy") : Display::tr("%1 of %2 %3 slots busy"))
        .arg(valueText(agent.busySlots), valueText(agent.slots), textOf(nameOf(agent.kind)).toUpper());
}

QColor colourOf(ExperimentState state) {
    static constexpr std::array roles{&Theme::accent, &Theme::warning, &Theme::warning,
                                      &Theme::good,   &Theme::muted,   &Theme::bad};
    return theme().*roles.at(static_cast<std::size_t>(state));
}

QColor colourOf(TrialState state) {
    static constexpr std::array roles{&Theme::muted, &Theme::accent, &Theme::warning, &Theme::muted,
                                      &Theme::good,  &Theme::muted,  &Theme::bad};
    return theme().*roles.at(static_cast<std::size_t>(state));
}

} // namespace thresher::gui
