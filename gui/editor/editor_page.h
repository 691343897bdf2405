#pragma once

#include "gui/editor/block_edits.h"
#include "gui/editor/config_document.h"
#include "gui/editor/draft.h"
#include "gui/models/app_context.h"

#include <QFileSystemWatcher>
#include <QWidget>

class QCheckBox;
class QComboBox;
class QSplitter;
class QTabWidget;

namespace thresher::gui {

class BlockPalette;
class ConfigForm;
class FilesPane;
class NoticeBar;
class Placeholder;
class PlanView;
class ProblemList;
class Refresher;
class TestPane;
class YamlView;

/// One draft: blocks, form and YAML side by side, above what it would do. From here it is saved, tested and started.
class EditorPage : public QWidget {
    Q_OBJECT

public:
    EditorPage(AppContext& app, Draft draft);

    /// With the text as it is now.
    [[nodiscard]] Draft draft() const;
    void apply(const Block& block, const DropPlace& place = {});
    /// For undo and redo, which the form and the YAML share.
    [[nodiscard]] QTextDocument& history() const { return *m_config->textDocument(); }

Q_SIGNALS:
    void changed();
    /// The user has agreed to lose what is not saved.
    void closed();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeHeader();
    QWidget* makeSides();
    QWidget* makePreview();
    void connectTest();
    void refresh();
    void showProblems();
    void inspectCode();
    void onFileChanged();
    /// Replaces the text with the file's, as a step that can be undone.
    void takeFromFile(const Draft& onDisk);
    void save(bool overwrites);
    void test();
    /// Enlarges the preview while it shows the test, and gives the room back afterwards.
    void giveTestRoom(bool isShown);
    /// Asks first if the config has a grave problem.
    void askToStart();
    void start();
    void askToClose();
    /// For another thread, since packing the code may take seconds.
    [[nodiscard]] std::function<api::Submit()> submission();

    AppContext& m_app;
    Draft m_draft;
    ConfigDocument* m_config;
    NoticeBar* m_notice;
    BlockPalette* m_palette;
    ConfigForm* m_form;
    YamlView* m_yaml;
    /// Chooses between the form, the YAML and both.
    QComboBox* m_shown;
    ProblemList* m_problems;
    PlanView* m_plan;
    Placeholder* m_noPlan = nullptr;
    FilesPane* m_files;
    TestPane* m_test;
    QTabWidget* m_preview;
    QSplitter* m_halves = nullptr;
    /// The heights of the halves from before the test took its room; empty while it has not.
    QList<int> m_usualHeights;
    QCheckBox* m_isLocal;
    QAction* m_save = nullptr;
    QAction* m_runTest = nullptr;
    QAction* m_start = nullptr;
    Refresher* m_code;
    QFileSystemWatcher m_watcher;
    /// What is wrong with the code, and what is only odd.
    Message m_codeError;
    std::vector<Message> m_codeWarnings;
    /// The text that the last test ran with.
    QString m_tested;
    bool m_isStarting = false;
};

} // namespace thresher::gui
