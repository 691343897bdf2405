#include "gui/pages/experiment/add_trial_dialog.h"

#include "gui/look/display.h"
#include "gui/look/widgets.h"
#include "gui/pages/experiment/number_fields.h"
#include "searcher/space/space.h"

#include <QComboBox>
#include <QLineEdit>

namespace thresher::gui {

AddTrialDialog::AddTrialDialog(AppContext& app, Leaderboard& board, QWidget* parent)
    : RequestDialog(parent, tr("Add a trial"),
                    tr("It trains in full, besides the search's own. What you leave empty is drawn."), tr("Add it")),
      m_app(app), m_experiment(board.experiment().id) {
    const int selected = board.selected().empty() ? -1 : board.trials().rowOf(*board.selected().begin());
    const Json like = selected >= 0 ? board.trials().rows()[selected].trial.hparams : Json::object();
    for (const Hyperparameter& leaf : board.config() != nullptr ? board.config()->space : Space()) {
        const Json* value = valueOf(like, leaf);
        if (leaf.type == Hyperparameter::Type::Categorical) {
            addChoice(leaf, value);
        } else if (leaf.type != Hyperparameter::Type::Const) {
            addField(leaf, value);
        }
    }
}

void AddTrialDialog::addChoice(const Hyperparameter& leaf, const Json* value) {
    QComboBox* choice = makeChoice(textOf(leaf.dottedName()), {QString()});
    for (const Json& one : leaf.values) {
        choice->addItem(valueText(one));
        if (value != nullptr && one == *value) {
            choice->setCurrentIndex(choice->count() - 1);
        }
    }
    m_values[leaf.dottedName()] = [choice, values = leaf.values] {
        return choice->currentIndex() > 0 ? std::optional(values.at(choice->currentIndex() - 1)) : std::nullopt;
    };
    addRow(choice->accessibleName(), choice);
}

void AddTrialDialog::addField(const Hyperparameter& leaf, const Json* value) {
    QLineEdit* field = makeField(textOf(leaf.dottedName()));
    field->setText(value != nullptr && value->is_number() ? editableText(value->get<double>()) : QString());
    m_values[leaf.dottedName()] = [field, isWhole = leaf.type == Hyperparameter::Type::Int]() -> std::optional<Json> {
        if (const auto number = numberIn(field->text())) {
            return isWhole ? plainNumber(*number) : Json(*number);
        }
        return field->text().trimmed().isEmpty() ? std::nullopt : std::optional(Json(field->text().toStdString()));
    };
    addRow(field->accessibleName(), field);
}

void AddTrialDialog::send() {
    api::AddTrial request{m_experiment};
    for (const auto& [name, read] : m_values) {
        if (const auto value = read()) {
            request.values[name] = *value;
        }
    }
    m_app.session().request(request, this, [this](const api::TrialDetail& /*added*/) { accept(); }, awaitReply());
}

} // namespace thresher::gui
