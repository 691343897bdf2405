#include "gui/pages/shared/checkpoint_table.h"

#include "gui/look/display.h"
#include "gui/look/notice_bar.h"
#include "gui/look/tables.h"

#include <QComboBox>
#include <QDialog>
#include <QHeaderView>
#include <QLineEdit>

namespace thresher::gui {
namespace {

/// "Trial 45, step 12: val/loss 0.6995"
QString checkpointText(AppContext& app, const api::CheckpointView& checkpoint) {
    const QString which =
        CheckpointTable::tr("Trial %1, step %2").arg(idText(checkpoint.trial), valueText(checkpoint.steps));
    const api::ExperimentView* experiment = app.experiments().find(checkpoint.experiment);
    return experiment != nullptr && checkpoint.score
               ? which + "  ·  " + textOf(experiment->metric) + " " + valueText(*checkpoint.score)
               : which;
}

/// Says whether the checkpoint is the best that its trial has, once the master has answered.
QLabel* makeStanding(AppContext& app, const api::CheckpointView& checkpoint) {
    QLabel* label = makeLabel(TextRole::Body, checkpointText(app, checkpoint));
    app.session().request(
        api::ListCheckpoints{checkpoint.experiment, checkpoint.trial, true}, label,
        [&app, label, checkpoint](const api::Checkpoints& all) {
            if (const api::CheckpointView* best = all.bestOf(checkpoint.trial); best != nullptr && best->score) {
                label->setText(label->text() + '\n' +
                               (best->uuid == checkpoint.uuid
                                    ? CheckpointTable::tr("It is the trial's best checkpoint.")
                                    : CheckpointTable::tr("It is not the trial's best checkpoint, which is: %1")
                                          .arg(checkpointText(app, *best))));
                label->setMinimumHeight(label->heightForWidth(label->width()));
            }
        },
        [](const Message& /*error*/) {}); // Registering says what is wrong.
    label->setMinimumHeight(2 * label->fontMetrics().lineSpacing());
    return label;
}

} // namespace

CheckpointTable::CheckpointTable(const QString& name, const QStringList& columns) {
    setUpTable(*this, name);
    setHeaderLabels(columns);
    header()->resizeSections(QHeaderView::ResizeToContents);
    setDragDropMode(DragOnly);
}

QTreeWidgetItem* CheckpointTable::setRow(int row, const api::CheckpointView& checkpoint, const QStringList& cells) {
    QTreeWidgetItem* item =
        setListingRow(*this, row, cells, checkpoint.isPinned ? icon("pin") : dotIcon(colourOf(checkpoint.trial)));
    item->setData(0, Qt::UserRole, textOf(checkpoint.uuid));
    return item;
}

QStringList CheckpointTable::usualColumns() {
    return {tr("Trial"), tr("Steps"), tr("Result"), tr("Size"), tr("Saved"), tr("Where")};
}

QStringList CheckpointTable::cellsOf(const api::CheckpointView& checkpoint) {
    QStringList places;
    for (const std::string& agent : checkpoint.holders()) {
        places << serverText(agent);
    }
    if (checkpoint.isInBucket) {
        places << tr("Bucket");
    }
    const QString where = checkpoint.isDamaged ? tr("Damaged") : places.join(", ");
    return {idText(checkpoint.trial),
            valueText(checkpoint.steps),
            checkpoint.score ? valueText(*checkpoint.score) : QString(),
            sizeInLocale(checkpoint.size()),
            timeText(checkpoint.time),
            checkpoint.isDeleted ? tr("Deleted") : where};
}

QStringList CheckpointTable::mimeTypes() const {
    return {Block::mimeType};
}

QMimeData* CheckpointTable::mimeData(const QList<QTreeWidgetItem*>& items) const {
    return items.isEmpty()
               ? nullptr
               : Block{Block::Kind::Checkpoint, {items.front()->data(0, Qt::UserRole).toString()}}.toMimeData();
}

void offerToRegister(AppContext& app, const api::CheckpointView& checkpoint, QWidget* parent) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(CheckpointTable::tr("Register as a model"));
    QComboBox* name = makeChoice(CheckpointTable::tr("Model"));
    name->setEditable(true);
    name->setMaximumWidth(QWIDGETSIZE_MAX);
    name->lineEdit()->setAccessibleName(name->accessibleName());
    name->setEditText(app.experiments().nameOf(checkpoint.experiment));
    auto* problem = new NoticeBar;
    QPushButton* accept =
        makePrimaryButton(CheckpointTable::tr("Register"), {}, [&app, dialog, name, problem, uuid = checkpoint.uuid] {
            app.session().request(
                api::ChangeModel{.kind = api::ChangeModel::Kind::Register,
                                 .model = name->currentText().trimmed().toStdString(),
                                 .checkpoint = uuid},
                dialog,
                [&app, dialog](const api::ModelView& model) {
                    dialog->accept();
                    Q_EMIT app.modelRegistered(model);
                },
                [problem](const Message& error) { problem->report(textOf(error)); });
        });
    accept->setDefault(true);
    layOutPage(
        *dialog,
        {makeTag(TextRole::Title, dialog->windowTitle()), new Card(column({makeStanding(app, checkpoint)}), 8),
         makeLabel(
             TextRole::Body,
             CheckpointTable::tr(
                 "Name a new model, or pick one to add a version to. Clean-up never removes a registered checkpoint.")),
         name, problem,
         row({{}, makeButton(CheckpointTable::tr("Cancel"), {}, [dialog] { dialog->reject(); }), accept})});
    dialog->setMinimumWidth(dialog->fontMetrics().averageCharWidth() * 84);
    app.session().request(api::ListModels{}, dialog, [name](const api::Models& list) {
        const QString typed = name->currentText();
        std::ranges::for_each(list.models, [&](const api::ModelView& model) { name->addItem(textOf(model.name)); });
        name->setEditText(typed);
        name->lineEdit()->selectAll();
    });
    dialog->open();
}

} // namespace thresher::gui
