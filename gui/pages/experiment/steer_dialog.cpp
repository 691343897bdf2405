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
#include <QLineEdit>

namespace thresher::gui {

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
        const auto brush = std::ranges::find_if(board.brushes(), [&](const auto& entry) {
            return entry.first != TrialModel::Metric && entry.second.dimension.axis.title == textOf(leaf.dottedName());
        });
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
            addRow(name, field);
        }
    }
}

QLineEdit* SteerDialog::addNumber(const QString& name, const std::string& key, std::optional<double> now,
                                  const std::function<double(double)>& written) {
    QLineEdit* field = makeField(name);
    field->setText(editableText(now));
    m_changes.emplace_back([field, key, written, before = field->text()] {
        const QString typed = field->text().trimmed();
        const auto number = numberIn(typed);
        // What is no number stays text, for the master to refuse.
        const Json value = number ? plainNumber(written ? written(*number) : *number) : Json(typed.toStdString());
        return typed == before ? "" : key + "=" + (typed.isEmpty() ? "" : toStrictJson(value));
    });
    return field;
}

void SteerDialog::send() {
    api::Continue request{m_experiment.id, {}, m_retries->isChecked()};
    std::ranges::transform(m_changes, std::back_inserter(request.assignments),
                           [](const auto& change) { return change(); });
    std::erase(request.assignments, "");
    const auto job = [request, config = m_config, takesCode = m_takesCode->isChecked(),
                      isOver = hasEnded(m_experiment.state), workspace = m_app.session().workspace()](Client& client) {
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
