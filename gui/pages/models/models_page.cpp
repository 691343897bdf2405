#include "gui/pages/models/models_page.h"

#include "common/messages/wording.h"
#include "common/os/log.h"
#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/look/tables.h"
#include "gui/pages/shared/checkpoint_table.h"

#include <QSplitter>

namespace thresher::gui {

ModelsPage::ModelsPage(AppContext& app)
    : m_app(app), m_models(makeListing(tr("Models"), {tr("Model"), tr("Versions")})),
      m_versions(new CheckpointTable(tr("Versions"),
                                     QStringList{tr("Version"), tr("Experiment")} + CheckpointTable::usualColumns())),
      m_modelForm(new AnnotationForm), m_versionForm(new AnnotationForm), m_versionTitle(makeTag(TextRole::Heading)),
      m_refresher(new Refresher(app.session(), this, 3000, [this] { load(); })) {
    QToolButton* remove = makeIconButton(tr("Delete the model…"), "trash", [this] {
        confirm(this,
                tr("Delete the model “%1” with all its versions? Clean-up may then remove their checkpoints.")
                    .arg(textOf(model()->name)),
                tr("Delete it"), [this, name = model()->name] { change({api::ChangeModel::Kind::Delete, name}); });
    });
    m_versionPart = new Card(column({makeVersionButtons(), {m_versionForm, 1}}));
    QWidget* left = widgetOf(column(
        {{m_models, 3},
         {new Card(column({row({makeTag(TextRole::Heading, tr("Model")), {}, remove}), {m_modelForm, 1}})), 2}}));
    m_body = makeSplitter(Qt::Horizontal, "models",
                          {{left, 28}, {widgetOf(column({{m_versions, 3}, {m_versionPart, 2}})), 72}});
    QWidget* room = widgetOf(column({m_body}));
    m_placeholder = new Placeholder(room);
    m_body->hide();
    m_placeholder->showLoading();
    layOutPage(*this, {makeTag(TextRole::Title, tr("Models")), {room, 1}});
    showFailuresIn(m_placeholder, m_refresher);
    // The command line may change the registry too.
    m_refresher->poll();
    connect(m_models, &QTreeWidget::currentItemChanged, this, [this] {
        m_selected = model() != nullptr ? model()->created : 0;
        m_versions->clear();
        showModel();
    });
    connect(m_versions, &QTreeWidget::currentItemChanged, this, &ModelsPage::showVersion);
    connect(&app, &AppContext::modelRegistered, this, [this](const api::ModelView& registered) {
        m_selected = registered.created;
        m_refresher->restart();
    });
}

QLayout* ModelsPage::makeVersionButtons() {
    const auto withCheckpoint = [this](const std::function<void(const api::CheckpointView&)>& callback) {
        return [this, callback] { callback(api::CheckpointView(m_registry.checkpoints.at(version()->checkpoint))); };
    };
    return row(
        {m_versionTitle,
         {},
         makeButton(tr("Download…"), "download", withCheckpoint([this](const api::CheckpointView& one) {
                        Q_EMIT m_app.downloadWanted(one.experiment, one.trial, one.uuid);
                    })),
         makeButton(tr("Warm-start"), "flag", withCheckpoint([this](const api::CheckpointView& one) {
                        Q_EMIT m_app.forkWanted(one.experiment, Block{Block::Kind::Checkpoint, {textOf(one.uuid)}});
                    })),
         makeButton(tr("Open the trial"), "chart",
                    withCheckpoint([this](const api::CheckpointView& one) { Q_EMIT m_app.trialWanted(one.trial); })),
         makeIconButton(tr("Delete the version…"), "trash", [this] {
             confirm(this, tr("Delete version %1? Clean-up may then remove its checkpoint.").arg(version()->number),
                     tr("Delete it"), [this, name = model()->name, number = version()->number] {
                         change({api::ChangeModel::Kind::Delete, name, number});
                     });
         })});
}

void ModelsPage::load() {
    const auto fetch = [](Client& client) {
        Registry registry{client.call(api::ListModels{}).models};
        for (const api::ModelView& one : registry.models) {
            for (const api::ModelVersionView& each : one.versions) {
                // The checkpoint's experiment may be gone, if its server was removed first.
                api::CheckpointView& checkpoint =
                    registry.checkpoints[each.checkpoint] = {.uuid = each.checkpoint, .isDeleted = true};
                const Message error =
                    errorOf([&] { checkpoint = client.call(api::GetCheckpoint{each.checkpoint, true}); });
                if (error && error.code != "checkpoint.unknown") {
                    logWarning("reading a model's checkpoint: " + wording(error));
                }
            }
        }
        return registry;
    };
    m_refresher->fetch(fetch, [this](Registry registry) {
        m_registry = std::move(registry);
        showModels();
    });
}

void ModelsPage::showModels() {
    const std::vector<api::ModelView>& models = m_registry.models;
    const QSignalBlocker quiet(m_models);
    trimListing(*m_models, static_cast<int>(models.size()));
    for (int place = 0; place < std::ssize(models); ++place) {
        QTreeWidgetItem* item =
            setListingRow(*m_models, place, {textOf(models[place].name), valueText(models[place].versions.size())},
                          icon("box", &Theme::accent));
        if (place == 0 || models[place].created == m_selected) {
            m_models->setCurrentItem(item);
        }
    }
    m_body->setVisible(!models.empty());
    if (models.empty()) {
        m_placeholder->showMessage(
            "box", tr("No models yet"),
            tr("Register a checkpoint from a trial's page, or after a download. Clean-up then leaves it alone."));
    } else {
        m_placeholder->hide();
    }
    showModel();
}

void ModelsPage::showModel() {
    const api::ModelView* shown = model();
    if (shown == nullptr) {
        return;
    }
    const QSignalBlocker quiet(m_versions);
    trimListing(*m_versions, static_cast<int>(shown->versions.size()));
    for (int place = 0; place < std::ssize(shown->versions); ++place) {
        const api::ModelVersionView& one = shown->versions[shown->versions.size() - 1 - place];
        const api::CheckpointView& checkpoint = m_registry.checkpoints.at(one.checkpoint);
        m_versions->setRow(place, checkpoint,
                           QStringList{QString::number(one.number) + " " + textOf(one.name),
                                       m_app.experiments().nameOf(checkpoint.experiment)} +
                               CheckpointTable::cellsOf(checkpoint));
    }
    m_versions->setCurrentItem(m_versions->topLevelItem(std::max(0, currentRowOf(*m_versions))));
    annotate(*m_modelForm, {}, {shown->name, shown->labels, shown->notes});
    showVersion();
}

void ModelsPage::showVersion() {
    const api::ModelVersionView* shown = version();
    m_versionPart->setEnabled(shown != nullptr);
    m_versionTitle->setText(shown != nullptr ? tr("Version %1").arg(shown->number) : tr("No version yet"));
    if (shown != nullptr) {
        annotate(*m_versionForm, shown->number, {shown->name, shown->labels, shown->notes});
    }
}

void ModelsPage::annotate(AnnotationForm& form, std::optional<std::int64_t> version, const Annotation& annotation) {
    const auto save = [this, name = model()->name, version](const Annotation& before, const Annotation& after) {
        api::ChangeModel request{.kind = api::ChangeModel::Kind::Edit,
                                 .model = name,
                                 .version = version,
                                 .notes = after.notes,
                                 .addedLabels = after.labels};
        std::ranges::copy_if(before.labels, std::back_inserter(request.removedLabels),
                             [&](const std::string& label) { return std::ranges::count(after.labels, label) == 0; });
        change(request);
        if (after.name != before.name) {
            change({.kind = request.kind, .model = name, .version = version, .name = after.name});
        }
    };
    form.setSubject(QString("%1 %2").arg(model()->created).arg(version.value_or(0)), annotation, save);
}

void ModelsPage::change(const api::ChangeModel& request) {
    m_app.session().requestUntilAnswered(request, this,
                                         [this](const api::ModelView& /*changed*/) { m_refresher->restart(); });
}

const api::ModelView* ModelsPage::model() const {
    const int place = currentRowOf(*m_models);
    return place >= 0 && place < std::ssize(m_registry.models) ? &m_registry.models[place] : nullptr;
}

const api::ModelVersionView* ModelsPage::version() const {
    const int place = currentRowOf(*m_versions);
    const auto count = model() != nullptr ? std::ssize(model()->versions) : 0;
    return place >= 0 && place < count ? &model()->versions[count - 1 - place] : nullptr;
}

} // namespace thresher::gui
