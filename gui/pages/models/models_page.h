#pragma once

#include "gui/models/app_context.h"
#include "gui/pages/shared/annotation_form.h"
#include "gui/session/refresher.h"

#include <QWidget>

class QLabel;
class QTreeWidget;

namespace thresher::gui {

class CheckpointTable;
class Placeholder;

/// The registry: models, and the versions of the selected one.
class ModelsPage : public QWidget {
    Q_OBJECT

public:
    explicit ModelsPage(AppContext& app);

private:
    struct Registry {
        std::vector<api::ModelView> models;
        std::map<std::string, api::CheckpointView> checkpoints;
    };

    QLayout* makeVersionButtons();
    void load();
    void showModels();
    void showModel();
    void showVersion();
    void annotate(AnnotationForm& form, std::optional<std::int64_t> version, const Annotation& annotation);
    void change(const api::ChangeModel& request);
    [[nodiscard]] const api::ModelView* model() const;
    [[nodiscard]] const api::ModelVersionView* version() const;

    AppContext& m_app;
    Registry m_registry;
    /// The selected model, by its time of creation, because its name may change.
    Millis m_selected = 0;
    QTreeWidget* m_models;
    CheckpointTable* m_versions;
    AnnotationForm* m_modelForm;
    AnnotationForm* m_versionForm;
    QLabel* m_versionTitle;
    QWidget* m_versionPart = nullptr;
    QWidget* m_body = nullptr;
    Placeholder* m_placeholder = nullptr;
    Refresher* m_refresher;
};

} // namespace thresher::gui
