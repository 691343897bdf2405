#pragma once

#include "gui/editor/draft.h"
#include "gui/models/app_context.h"

class QStackedWidget;

namespace thresher::gui {

class EditorPage;

/// The configs that are open. They are kept in the workspace as they are typed, so that closing the window loses
/// nothing.
class OpenDrafts : public QObject {
    Q_OBJECT

public:
    OpenDrafts(AppContext& app, QStackedWidget& pages);

    /// A config that is open already stays as it is.
    void open(Draft draft);
    /// The editor is made when it is first wanted. Null if that file is not open.
    EditorPage* editorOf(const QString& file);
    /// In the order of opening.
    [[nodiscard]] const std::vector<Draft>& drafts() const { return m_drafts; }
    void store();

Q_SIGNALS:
    void changed();

private:
    [[nodiscard]] fs::path file() const { return m_app.session().workspace().root() / "drafts"; }

    AppContext& m_app;
    QStackedWidget& m_pages;
    std::vector<Draft> m_drafts;
    std::map<std::string, EditorPage*> m_editors;
    QTimer m_storing;
};

} // namespace thresher::gui
