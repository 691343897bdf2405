#include "gui/window/open_drafts.h"

#include "common/messages/wording.h"
#include "common/os/log.h"
#include "common/serial/packing.h"
#include "gui/editor/editor_page.h"
#include "gui/look/display.h"

#include <QStackedWidget>

namespace thresher::gui {

OpenDrafts::OpenDrafts(AppContext& app, QStackedWidget& pages) : QObject(&pages), m_app(app), m_pages(pages) {
    if (const Message error = errorOf([&] { m_drafts = unpack<std::vector<Draft>>(readFile(file())); });
        error && fs::exists(file())) {
        logWarning(wording(error));
    }
    m_storing.setSingleShot(true);
    connect(&m_storing, &QTimer::timeout, this, &OpenDrafts::store);
    connect(this, &OpenDrafts::changed, this, [this] { m_storing.start(500); });
}

void OpenDrafts::open(Draft draft) {
    if (std::ranges::count(m_drafts, draft.file, &Draft::file) == 0) {
        m_drafts.push_back(std::move(draft));
        Q_EMIT changed();
    }
}

EditorPage* OpenDrafts::editorOf(const QString& file) {
    const std::string path = file.toStdString();
    const auto draft = std::ranges::find(m_drafts, path, &Draft::file);
    if (draft == m_drafts.end()) {
        return nullptr;
    }
    EditorPage*& editor = m_editors[path];
    if (editor == nullptr) {
        editor = new EditorPage(m_app, *draft);
        m_pages.addWidget(editor);
        connect(editor, &EditorPage::changed, this, [this, page = editor, path] {
            *std::ranges::find(m_drafts, path, &Draft::file) = page->draft();
            Q_EMIT changed();
        });
        connect(editor, &EditorPage::closed, this, [this, page = editor, path] {
            page->disconnect(this);
            page->deleteLater();
            m_editors.erase(path);
            std::erase_if(m_drafts, [&](const Draft& one) { return one.file == path; });
            Q_EMIT changed();
        });
    }
    return editor;
}

void OpenDrafts::store() {
    m_storing.stop();
    for (const auto& [path, editor] : m_editors) {
        *std::ranges::find(m_drafts, path, &Draft::file) = editor->draft();
    }
    // Renamed, so that a crash leaves the one before. Not synced, which could hold up the window.
    const Message error = errorOf([&] {
        writeFile(file().concat(".new"), pack(m_drafts));
        fs::rename(file().concat(".new"), file());
    });
    if (error) {
        Q_EMIT m_app.session().refused(error);
    }
}

} // namespace thresher::gui
