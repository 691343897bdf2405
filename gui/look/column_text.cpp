#include "gui/look/column_text.h"

#include "gui/client/score_column.h"
#include "gui/look/display.h"
#include "gui/look/theme.h"

#include <QCoreApplication>

namespace thresher::gui {
namespace {

struct ColumnText {
    Q_DECLARE_TR_FUNCTIONS(ColumnText)
};

} // namespace

QString ColumnTitles::titleOf(const api::TrialColumn& column) const {
    if (column.kind >= ColumnKind::Hyperparameter) {
        return textOf(names.nameOf(column)).simplified();
    }
    if (column == curveColumn) {
        return ColumnText::tr("Curve");
    }
    return QStringList{ColumnText::tr("Trial"),
                       ColumnText::tr("Name"),
                       ColumnText::tr("Experiment"),
                       ColumnText::tr("State"),
                       objective.empty() ? ColumnText::tr("Result") : textOf(objective).simplified(),
                       ColumnText::tr("Reach"),
                       stepsTitle(axis),
                       ColumnText::tr("Mean"),
                       ColumnText::tr("Spread"),
                       ColumnText::tr("Seeds"),
                       ColumnText::tr("Duration"),
                       ColumnText::tr("Started"),
                       ColumnText::tr("Server"),
                       ColumnText::tr("Starred"),
                       ColumnText::tr("Hidden"),
                       ColumnText::tr("Tags"),
                       ColumnText::tr("Reason")}
        .at(static_cast<int>(column.kind));
}

std::optional<api::TrialColumn> ColumnTitles::find(const QString& name) const {
    if (const auto column = names.find(name.toStdString())) {
        return isObjective(*column) ? api::TrialColumn{ColumnKind::Result} : column;
    }
    for (const api::TrialColumn& ours : api::withCommonColumns({})) {
        if (QStringList{titleOf(ours), textOf(nameOf(ours.kind))}.contains(name, Qt::CaseInsensitive)) {
            return ours;
        }
    }
    return std::nullopt;
}

std::vector<api::TrialColumn> ColumnTitles::offered() const {
    std::vector<api::TrialColumn> columns = names.all();
    std::erase_if(columns,
                  [&](const api::TrialColumn& one) { return one.kind == ColumnKind::Reach || isObjective(one); });
    std::ranges::stable_partition(columns, [](const api::TrialColumn& one) { return one.kind <= ColumnKind::Metric; });
    return columns;
}

bool ColumnTitles::isObjective(const api::TrialColumn& column) const {
    return columnToRead(column, objective) != column;
}

QString kindText(const api::TrialColumn& column) {
    switch (column.kind) {
    case ColumnKind::Hyperparameter:
        return ColumnText::tr("Hyperparameter");
    case ColumnKind::Metric:
        return ColumnText::tr("Value that goes with the result");
    case ColumnKind::Last:
        return ColumnText::tr("Last value");
    case ColumnKind::Min:
        return ColumnText::tr("Lowest value");
    case ColumnKind::Max:
        return ColumnText::tr("Highest value");
    case ColumnKind::AtBest:
        return ColumnText::tr("Value at the best validation");
    case ColumnKind::Option:
        return ColumnText::tr("Option of the script");
    default:
        return {};
    }
}

QString cellText(const api::TrialColumn& column, const Json& value, const NumberFormat& format, const QLocale& locale) {
    if (value.is_null()) {
        return {};
    }
    switch (column.kind) {
    case ColumnKind::Id:
    case ColumnKind::Experiment:
        return textOf(displayText(value)).simplified();
    case ColumnKind::State:
        return value == waitingState ? ColumnText::tr("Waiting") : textOf(value.get<TrialState>());
    case ColumnKind::Duration:
        return durationText(value.get<double>());
    case ColumnKind::Started:
        return timeText(value.get<Millis>());
    case ColumnKind::Server:
        return serverText(value.get<std::string>());
    case ColumnKind::Starred:
    case ColumnKind::Hidden:
        return value == true ? ColumnText::tr("yes") : ColumnText::tr("no");
    case ColumnKind::Tags:
        return listText(value.get<std::vector<std::string>>()).simplified();
    default:
        break;
    }
    if (value.is_number_integer() && !format.hasDecimals()) {
        return locale.toString(value.get<qlonglong>());
    }
    return value.is_number() ? format.text(value.get<double>(), locale) : textOf(displayText(value)).simplified();
}

QString exactCellText(const api::TrialColumn& column, const Json& value) {
    return value.is_number_float() && column.kind != ColumnKind::Duration
               ? QLocale().toString(value.get<double>(), 'g', QLocale::FloatingPointShortest)
               : cellText(column, value);
}

bool isWaiting(const api::TrialView& trial) {
    return trial.state == TrialState::Paused && trial.candidate.standing == Candidate::Standing::Waiting;
}

std::string stateNameOf(const api::TrialView& trial) {
    return isWaiting(trial) ? waitingState : nameOf(trial.state);
}

QColor colourOfState(const std::string& name) {
    return name == waitingState ? theme().muted : colourOf(enumNamed<TrialState>(name));
}

} // namespace thresher::gui
