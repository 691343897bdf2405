#include "gui/pages/experiment/steer_dialog.h"

#include "common/config/range.h"
#include "common/config/search_methods.h"
#include "gui/client/submission.h"
#include "gui/editor/key_help.h"
#include "gui/look/display.h"
#include "gui/look/widgets.h"
#include "gui/pages/experiment/number_fields.h"
#include "searcher/space/space.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

namespace thresher::gui {
namespace {

constexpr const char* directionKey = "smaller_is_better=";

} // namespace

SteerDialog::SteerDialog(AppContext& app, const Leaderboard& board, const api::Config& config, QWidget* parent)
    : RequestDialog(parent, tr("Steer the search"),
                    tr("Its trials and rungs stay. Trials that begin from now on follow what you change here."),
                    hasEnded(board.experiment().state) ? tr("Continue") : tr("Apply")),
      m_app(app), m_experiment(board.experiment()), m_config(config),
      m_retries(new QCheckBox(tr("Run the failed trials again"))),
      m_takesCode(new QCheckBox(tr("Take the code anew from its folder"))) {
    const Space space =
        traitsOfMethod(m_experiment.searcher).coversGrid() ? Space() : spaceOf(config.config["hyperparameters"]);
    for (const Hyperparameter& leaf : space) {
        const auto brush = board.brushes().find({api::TrialColumn::Kind::Hyperparameter, leaf.dottedName()});
        const Leaderboard::Brush* own = brush != board.brushes().end() ? &brush->second : nullptr;
        if (leaf.type != Hyperparameter::Type::Const) {
            if (leaf.type == Hyperparameter::Type::Categorical) {
                addCategories(leaf, own);
            } else {
                addRange(leaf, own);
            }
        }
    }
    addSearcherKeys(config.config["searcher"]);
    addDirection();
    if (!board.brushes().empty()) {
        proposeMoreTrials();
    }
    m_retries->setEnabled(m_experiment.count(TrialState::Failed) > 0);
    m_takesCode->setToolTip(asToolTip(textOf(config.codeFolder)));
    addRow({}, m_retries);
    addRow({}, m_takesCode);
}

void SteerDialog::addRange(const Hyperparameter& leaf, const Leaderboard::Brush* brush) {
    const bool isLog = leaf.type == Hyperparameter::Type::Log;
    const QString name = textOf(leaf.dottedName());
    const auto real = [&](double end) { return isLog ? std::pow(leaf.base, end) : end; };
    const auto written = [isLog, base = leaf.base](double value) {
        return isLog ? std::round(1e9 * std::log(value) / std::log(base)) / 1e9 : value;
    };
    const std::string key = "hyperparameters." + leaf.dottedName();
    QLineEdit* low = addNumber(tr("%1 from").arg(name), key + ".minval", real(leaf.minimum), written);
    QLineEdit* high = addNumber(tr("%1 to").arg(name), key + ".maxval", real(leaf.maximum), written);
    if (brush != nullptr) {
        const auto [least, most] = std::minmax({real(leaf.minimum), real(leaf.maximum)});
        const auto valueAt = [&, least, most](double position) {
            return std::clamp(brush->dimension.axis.isLog ? std::pow(10, position) : position, least, most);
        };
        // Whole numbers and steps stay on their marks.
        const auto markText = [&](double level) {
            return editableText(valueAtLevel(leaf, std::llround(level)).get<double>());
        };
        const bool hasMarks = levelsOf(leaf) > 0;
        const auto [from, to] = std::pair(valueAt(brush->range.low), valueAt(brush->range.high));
        low->setText(hasMarks ? markText(std::ceil(levelOf(leaf, from))) : editableText(from, 3));
        high->setText(hasMarks ? markText(std::floor(levelOf(leaf, to))) : editableText(to, 3));
    }
    m_checks.emplace_back([low, high, needsPositive = leaf.isLog, rises = real(leaf.minimum) < real(leaf.maximum)] {
        const auto [from, to] = std::pair(numberIn(low->text()), numberIn(high->text()));
        if (needsPositive && from <= 0) {
            return tr("“%1” must be above 0, since its scale is logarithmic.").arg(low->accessibleName());
        }
        return from < to || !rises ? QString()
                                   : tr("“%1” must be below “%2”.").arg(low->accessibleName(), high->accessibleName());
    });
    addRow(name, widgetOf(row({low, makeTag(TextRole::Caption, "–"), high})));
}

void SteerDialog::addCategories(const Hyperparameter& leaf, const Leaderboard::Brush* brush) {
    constexpr int across = 4;
    auto* grid = new QGridLayout;
    std::vector<QCheckBox*> boxes;
    for (const Json& value : leaf.values) {
        auto* box = new QCheckBox(valueText(value).simplified().left(30).replace('&', "&&"));
        box->setChecked(brush == nullptr || brush->range.contains(brush->dimension.place(value)));
        const auto [down, along] = std::div(static_cast<int>(boxes.size()), across);
        grid->addWidget(boxes.emplace_back(box), down, along);
    }
    grid->setColumnStretch(across, 1);
    addRow(textOf(leaf.dottedName()), widgetOf(grid));
    m_checks.emplace_back([name = textOf(leaf.dottedName()), boxes] {
        return std::ranges::any_of(boxes, &QCheckBox::isChecked) ? QString()
                                                                 : tr("“%1” needs at least one value.").arg(name);
    });
    m_changes.emplace_back([leaf, boxes] {
        Json kept = Json::array();
        for (std::size_t index = 0; index < boxes.size(); ++index) {
            if (boxes[index]->isChecked()) {
                kept.push_back(leaf.values[index]);
            }
        }
        return kept.size() == boxes.size() ? ""
                                           : "hyperparameters." + leaf.dottedName() + ".vals=" + toStrictJson(kept);
    });
}

void SteerDialog::addSearcherKeys(const Json& searcher) {
    const char* length = searcher.value("time_metric", Json()).is_null() ? "max_length" : "max_time";
    const QString unit = m_experiment.unit.empty() ? QString() : " (" + textOf(m_experiment.unit) + ")";
    for (const auto& [key, name, mayBeUnset] : {std::tuple{"max_trials", tr("Trials"), false},
                                                {length, tr("Length") + unit, false},
                                                {"budget_hours", tr("Budget in hours"), true},
                                                {"budget_gpu_hours", tr("Budget in GPU hours"), true},
                                                {"target", tr("Target"), true}}) {
        const Json whole = searcher.value(key, Json());
        if (const Json& value = whole.is_object() ? whole.front() : whole; value.is_number() || mayBeUnset) {
            QLineEdit* field =
                addNumber(name, key, value.is_number() ? std::optional(value.get<double>()) : std::nullopt);
            field->setToolTip(asToolTip(helpFor({"searcher", key})));
            addRow(name, widgetOf(row({{field, 1}})));
        }
    }
}

void SteerDialog::addDirection() {
    if (m_experiment.metric.empty()) {
        return;
    }
    QComboBox* direction = makeChoice(tr("Direction"), {tr("Smaller is better"), tr("Larger is better")});
    direction->setCurrentIndex(m_experiment.smallerIsBetter ? 0 : 1);
    m_changes.emplace_back([direction, before = direction->currentIndex()] {
        const int now = direction->currentIndex();
        return now == before ? "" : directionKey + Json(now == 0).dump();
    });
    addRow(tr("Direction"),
           widgetOf(row({direction, {new LineLabel(TextRole::Caption, textOf(m_experiment.metric)), 1}})));
}

void SteerDialog::proposeMoreTrials() {
    const auto field = m_fields.find("max_trials");
    const std::int64_t begun =
        m_experiment.endedTrials() + m_experiment.count(TrialState::Running) + m_experiment.count(TrialState::Paused);
    if (field == m_fields.end() || begun < m_experiment.plannedTrials ||
        !traitsOfMethod(m_experiment.searcher).drawsSettings()) {
        return;
    }
    const auto now = m_config.config["searcher"]["max_trials"].get<std::int64_t>();
    const std::int64_t more = std::clamp<std::int64_t>(now / 2, 4, 100);
    field->second->setText(QString::number(now + more));
    QLabel* remark = makeTag(TextRole::Caption, tr("%1 so far, and %2 new ones").arg(now).arg(more));
    field->second->parentWidget()->layout()->addWidget(remark);
    connect(field->second, &QLineEdit::textEdited, remark, &QLabel::hide);
}

QLineEdit* SteerDialog::addNumber(const QString& name, const std::string& key, std::optional<double> now,
                                  const std::function<double(double)>& written) {
    QLineEdit* field = m_fields[key] = makeField(name);
    m_checks.emplace_back([field, mayBeEmpty = key.starts_with("budget_") || key == "target"] {
        const QString typed = field->text().trimmed();
        return numberIn(typed) || (mayBeEmpty && typed.isEmpty())
                   ? QString()
                   : tr("“%1” needs a number.").arg(field->accessibleName());
    });
    // The last digits of a range's end may come from rounding its exponent.
    field->setText(editableText(now, written ? 8 : 10));
    m_changes.emplace_back([field, key, written, before = field->text()] {
        const QString typed = field->text().trimmed();
        const auto number = numberIn(typed);
        const std::string value = number ? toStrictJson(plainNumber(written ? written(*number) : *number)) : "";
        return typed == before ? "" : key + "=" + value;
    });
    return field;
}

Json SteerDialog::inFieldNames(Json part) const {
    if (part.is_object() && textIn(part, "code") == "config.in_override") {
        return inFieldNames(part["args"]["problem"]);
    }
    if (part.is_structured()) {
        std::ranges::for_each(part, [this](Json& inner) { inner = inFieldNames(inner); });
    }
    const std::string key = part.is_object() ? textIn(part, "key") : "";
    for (const auto& [own, field] : m_fields) {
        if (key == own || key == "searcher." + own || key.starts_with("searcher." + own + ".")) {
            part["key"] = tr("“%1”").arg(field->accessibleName()).toStdString();
        }
    }
    return part;
}

QString SteerDialog::explain(const Message& refusal) const {
    if (refusal.code == "steer.nothing_left") {
        return tr("The search has nothing left to do. Raise “Trials” or “Length”.");
    }
    if (refusal.code == "steer.only_failed_left") {
        return tr("The search has nothing left to do. Raise “Trials” or “Length”, or run the failed trials again.");
    }
    return textOf(inFieldNames(refusal).get<Message>());
}

void SteerDialog::send() {
    for (const auto& check : m_checks) {
        if (const QString problem = check(); !problem.isEmpty()) {
            showProblem(problem);
            return;
        }
    }
    api::Continue request{m_experiment.id, {}, m_retries->isChecked()};
    std::ranges::transform(m_changes, std::back_inserter(request.assignments),
                           [](const auto& change) { return change(); });
    std::erase(request.assignments, "");
    // Turning the ranking round needs no more training.
    const bool onlyTurns = request.assignments.size() == 1 && request.assignments.front().starts_with(directionKey);
    const auto job = [request, config = m_config, takesCode = m_takesCode->isChecked(),
                      isOver = hasEnded(m_experiment.state) && !onlyTurns,
                      workspace = m_app.session().workspace()](Client& client) {
        api::Continue whole = request;
        if (takesCode) {
            whole.code = packCodeFor(config.config, config.codeFolder, workspace);
        }
        return isOver || takesCode || whole.retriesFailed
                   ? client.call(std::move(whole))
                   : client.call(api::Reconfigure{whole.experiment, whole.assignments});
    };
    m_app.session().work(this, job, [this](const api::ExperimentView& /*changed*/) { accept(); }, awaitReply());
}

} // namespace thresher::gui
