#include "gui/window/draft_opener.h"

#include "gui/editor/editor_page.h"
#include "gui/look/display.h"
#include "gui/window/open_drafts.h"
#include "gui/window/page_stack.h"

#include <QFileDialog>
#include <QSettings>

namespace thresher::gui {
namespace {

constexpr const char* lastFolderKey = "folder";

QString lastFolder() {
    return QSettings().value(lastFolderKey).toString();
}

} // namespace

DraftOpener::DraftOpener(AppContext& app, PageStack& pages) : QObject(&pages), m_app(app), m_pages(pages) {
    connect(&app, &AppContext::pathWanted, this, &DraftOpener::openPath);
    connect(&app, &AppContext::forkWanted, this, &DraftOpener::openFork);
    connect(&app, &AppContext::searchFromJobWanted, this, &DraftOpener::openSearchFrom);
    connect(&pages, &PageStack::exampleWanted, this, &DraftOpener::openExample);
}

void DraftOpener::openPath(const QString& path) {
    open([path] { return draftFor(path.toStdString()); });
}

void DraftOpener::chooseFolder() {
    openChosen(QFileDialog::getExistingDirectory(m_pages.window(), tr("Open a folder"), lastFolder()));
}

void DraftOpener::chooseConfig() {
    openChosen(QFileDialog::getOpenFileName(m_pages.window(), tr("Open a config"), lastFolder(),
                                            tr("Configs (*.yaml *.yml);;All files (*)")));
}

void DraftOpener::applyBlock(const QString& file, const Block& block) {
    m_pages.goTo({Place::Kind::Draft, file});
    m_pages.drafts().editorOf(file)->apply(block);
}

void DraftOpener::openChosen(const QString& path) {
    if (!path.isEmpty()) {
        QSettings().setValue(lastFolderKey, QFileInfo(path).path());
        openPath(path);
    }
}

void DraftOpener::openExample(const QString& name) {
    open([name, folder = m_app.session().workspace().root() / "examples"] {
        return draftOfExample(name.toStdString(), folder);
    });
}

void DraftOpener::openFork(ExperimentId id, const std::optional<Block>& block) {
    const auto read = [id, workspace = m_app.session().workspace()] {
        Client client(workspace, Client::IfAbsent::Fail);
        return forkOf(client.call(api::GetExperiment{id}), client.call(api::GetConfig{id}));
    };
    open(read, block);
}

void DraftOpener::openSearchFrom(ExperimentId job) {
    open([job, workspace = m_app.session().workspace()] {
        return searchFrom(jobOrderOf(Client(workspace, Client::IfAbsent::Fail).call(api::GetConfig{job})));
    });
}

void DraftOpener::open(std::function<Draft()> read, const std::optional<Block>& block) {
    const auto show = [this, block](const Draft& draft) {
        m_pages.drafts().open(draft);
        if (block) {
            applyBlock(textOf(draft.file), *block);
        } else {
            m_pages.goTo({Place::Kind::Draft, textOf(draft.file)});
        }
    };
    computeInBackground(this, std::move(read), show,
                        [this](const Message& error) { Q_EMIT m_app.session().refused(error); });
}

} // namespace thresher::gui
