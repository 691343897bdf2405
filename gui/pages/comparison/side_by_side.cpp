#include "gui/pages/comparison/side_by_side.h"

#include "common/config/metric_names.h"
#include "gui/client/score_column.h"
#include "gui/look/display.h"

namespace thresher::gui {
namespace {

QString textWithDigits(const Json& value, int digits, const QLocale& locale) {
    if (value.is_null()) {
        return {};
    }
    if (value.is_array() && !value.empty()) {
        QStringList items;
        std::ranges::transform(value, std::back_inserter(items),
                               [&](const Json& item) { return textWithDigits(item, digits, locale); });
        return '[' + items.join(locale.decimalPoint() == "," ? "; " : ", ") + ']';
    }
    if (value.is_number_integer()) {
        return locale.toString(value.get<qlonglong>());
    }
    return value.is_number_float() && std::isfinite(value.get<double>())
               ? locale.toString(value.get<double>(), 'g', digits)
               : textOf(displayText(value));
}

/// Unlike JSON's own comparison, it takes one NaN for another.
bool areSameValue(const Json& one, const Json& other) {
    return one == other || toTaggedJson(one) == toTaggedJson(other);
}

std::vector<Json> cellsOfEach(const std::vector<api::TrialCells>& trials, const api::TrialColumn& column) {
    std::vector<Json> values;
    std::ranges::transform(trials, std::back_inserter(values), [&](const auto& cells) { return cells.at(column); });
    return values;
}

SideBySide::Row settingRow(const QString& name, const std::vector<Json>& values, const QLocale& locale) {
    SideBySide::Row row{name};
    const QStringList texts = distinctTexts(values, locale);
    for (int place = 0; place < texts.size(); ++place) {
        row.cells.push_back({.text = texts[place], .differs = !areSameValue(values[place], values.front())});
        if (values[place].is_number()) {
            row.cells.back().number.emplace(values[place]);
        }
        row.differs = row.differs || row.cells.back().differs;
    }
    return row;
}

/// For what says which trial it is, and so is expected to differ.
SideBySide::Row unmarked(SideBySide::Row row) {
    std::ranges::for_each(row.cells, [](SideBySide::Cell& cell) { cell.differs = false; });
    return row;
}

SideBySide::Row resultRow(const QString& name, const std::vector<Json>& values, std::optional<bool> smallerIsBetter,
                          const QLocale& locale) {
    SideBySide::Row row = unmarked(settingRow(name, values, locale));
    row.smallerIsBetter = smallerIsBetter;
    const auto numberAt = [&](std::size_t place) {
        return values[place].is_number() ? values[place].get<double>() : NAN;
    };
    std::set<double> finite;
    for (std::size_t place = 0; place < values.size(); ++place) {
        if (std::isfinite(numberAt(place))) {
            finite.insert(numberAt(place));
        }
    }
    for (std::size_t place = 0; place < values.size(); ++place) {
        if (const double change = numberAt(place) - numberAt(0); std::isfinite(change) && change != 0) {
            row.cells[place].change = (change > 0 ? "+" : "−") + locale.toString(std::abs(change), 'g', 3);
        }
        row.cells[place].isBest = smallerIsBetter && finite.size() > 1 &&
                                  numberAt(place) == (*smallerIsBetter ? *finite.begin() : *finite.rbegin());
    }
    return row;
}

std::vector<SideBySide::Row> factRows(const std::vector<ComparedTrial>& trials) {
    std::vector<SideBySide::Row> rows;
    const auto add = [&](const QString& name, const std::function<QString(const ComparedTrial&)>& textFor) {
        std::vector<Json> texts;
        std::ranges::transform(trials, std::back_inserter(texts),
                               [&](const auto& one) { return textFor(one).toStdString(); });
        if (std::ranges::any_of(texts, [](const Json& text) { return text != Json(""); })) {
            rows.push_back(unmarked(settingRow(name, texts, {})));
        }
    };
    add(SideBySide::tr("Experiment"), [](const auto& one) { return labelText(one.experiment); });
    add(SideBySide::tr("State"), [](const auto& one) { return cellText({ColumnKind::State}, stateNameOf(one.trial)); });
    for (const StepAxis axis : {StepAxis::Step, StepAxis::Epoch, StepAxis::Count, StepAxis::Second}) {
        add(stepsTitle(axis),
            [&](const auto& one) { return one.trial.axis == axis ? QString::number(one.trial.steps) : QString(); });
    }
    for (const api::TrialColumn& column : {api::TrialColumn{ColumnKind::Duration}, {ColumnKind::Tags}}) {
        add(ColumnTitles().titleOf(column),
            [&](const auto& one) { return cellText(column, api::TrialCells(one.trial).at(column)); });
    }
    add(SideBySide::tr("Notes"), [](const auto& one) { return textOf(one.trial.marks.notes); });
    return rows;
}

} // namespace

QString labelText(const api::ExperimentView& experiment) {
    return textOf("#" + displayText(experiment.id) + " " + experiment.name);
}

QString SideBySide::Row::label() const {
    return smallerIsBetter ? name + (*smallerIsBetter ? " ↓" : " ↑") : name;
}

SideBySide SideBySide::ofValues(const std::vector<ComparedTrial>& trials, ColumnKind statistic, const QLocale& locale) {
    std::vector<api::TrialCells> cells;
    std::ranges::for_each(trials, [&](const ComparedTrial& one) { cells.emplace_back(one.trial); });
    const api::ColumnNames names = titlesOf(trials).names;
    const auto addSettings = [&, all = names.all()](SideBySide& sheet, const QString& heading, ColumnKind kind) {
        sheet.rows.push_back({heading});
        for (const api::TrialColumn& column : all) {
            if (column.kind == kind) {
                sheet.rows.push_back(settingRow(textOf(column.name), cellsOfEach(cells, column), locale));
            }
        }
    };
    SideBySide sheet{factRows(trials)};
    addSettings(sheet, tr("Hyperparameters"), ColumnKind::Hyperparameter);
    sheet.rows.push_back({tr("Metrics")});
    std::vector<SeriesName> series(names.series().begin(), names.series().end());
    std::ranges::stable_sort(series, {}, [&](const SeriesName& one) {
        return std::tuple(one.group != validationGroup, one.name != trials.front().experiment.metric,
                          one.group == machineGroup);
    });
    for (const SeriesName& one : series) {
        std::vector<Json> values(trials.size());
        for (std::size_t place = 0; place < trials.size(); ++place) {
            values[place] =
                cells[place].at(columnToRead({statistic, one.name, one.group}, trials[place].experiment.metric));
        }
        sheet.rows.push_back(resultRow(textOf(names.keyOf(one)), values, smallerIsBetterFor(trials, one), locale));
    }
    addSettings(sheet, tr("Options"), ColumnKind::Option);
    return sheet.filtered({}, false);
}

SideBySide SideBySide::ofConfigs(const std::vector<Json>& configs, const QLocale& locale) {
    std::map<std::string, std::vector<Json>> byKey;
    for (std::size_t place = 0; place < configs.size(); ++place) {
        const Json flat = flattenMaps(configs[place]);
        for (const auto& [key, value] : flat.items()) {
            if (!value.empty() && value != Json("")) {
                byKey.try_emplace(key, configs.size()).first->second[place] = value;
            }
        }
    }
    SideBySide sheet;
    for (const auto& [key, values] : byKey) {
        sheet.rows.push_back(settingRow(textOf(key), values, locale));
    }
    return sheet;
}

SideBySide SideBySide::filtered(const QString& search, bool onlyDiffering) const {
    SideBySide kept;
    const Row* heading = nullptr;
    for (const Row& row : rows) {
        if (row.cells.empty()) {
            heading = &row;
        } else if ((row.differs || !onlyDiffering || row.cells.size() == 1) &&
                   row.name.contains(search.trimmed(), Qt::CaseInsensitive)) {
            if (heading != nullptr) {
                kept.rows.push_back(*std::exchange(heading, nullptr));
            }
            kept.rows.push_back(row);
        }
    }
    return kept;
}

QStringList distinctTexts(const std::vector<Json>& values, const QLocale& locale) {
    constexpr int allDigits = 17;
    QStringList texts;
    for (int digits = 4; digits <= allDigits; ++digits) {
        texts.clear();
        std::map<QString, const Json*> owners;
        bool areDistinct = true;
        for (const Json& value : values) {
            texts << textWithDigits(value, digits, locale);
            areDistinct = areSameValue(*owners.try_emplace(texts.back(), &value).first->second, value) && areDistinct;
        }
        if (areDistinct) {
            return texts;
        }
    }
    // They differ in type, as 1 and "1" do.
    for (int place = 0; place < texts.size(); ++place) {
        texts[place] = values[place].is_string() ? '"' + texts[place] + '"' : textWithDigits(values[place], 4, locale);
    }
    return texts;
}

bool differIn(const std::vector<ComparedTrial>& trials, const api::TrialColumn& column) {
    const Json first = trials.empty() ? Json() : api::TrialCells(trials.front().trial).at(column);
    return std::ranges::any_of(
        trials, [&](const ComparedTrial& one) { return !areSameValue(api::TrialCells(one.trial).at(column), first); });
}

ColumnTitles titlesOf(const std::vector<ComparedTrial>& trials) {
    ColumnTitles titles;
    std::set<std::string> objectives;
    for (const ComparedTrial& one : trials) {
        titles.names.add(one.trial);
        objectives.insert(one.experiment.metric);
    }
    titles.objective = objectives.size() == 1 ? *objectives.begin() : "";
    titles.axis = trials.empty() ? StepAxis::Step : trials.front().trial.axis;
    return titles;
}

std::optional<bool> smallerIsBetterFor(const std::vector<ComparedTrial>& trials, const SeriesName& series) {
    std::set<bool> said;
    for (const ComparedTrial& one : trials) {
        const api::ExperimentView& experiment = one.experiment;
        if (series != SeriesName{validationGroup, experiment.metric} || experiment.isJob) {
            continue;
        }
        if (experiment.asksForDirection) {
            return std::nullopt;
        }
        said.insert(experiment.smallerIsBetter);
    }
    if (said.empty()) {
        return smallerIsBetterByName(series.name);
    }
    return said.size() == 1 ? std::optional(*said.begin()) : std::nullopt;
}

std::vector<Json> configsOf(Client& client, const std::vector<ComparedTrial>& trials) {
    std::map<std::pair<ExperimentId, int>, Json> fetched;
    std::vector<Json> configs;
    for (const ComparedTrial& one : trials) {
        const auto [known, isNew] = fetched.try_emplace({one.trial.experiment, one.trial.revision});
        if (isNew) {
            known->second = client.call(api::GetConfig{one.trial.experiment, one.trial.revision}).config;
        }
        configs.push_back(known->second);
        configs.back()["hyperparameters"] = one.trial.hparams;
    }
    return configs;
}

} // namespace thresher::gui
