#pragma once

#include "gui/editor/block_edits.h"
#include "gui/editor/form_fields.h"

namespace thresher::gui {

/// The config as cards of inputs, in the order of its text. Blocks are dropped on it, and its rows and cards are
/// dragged by their grips.
class ConfigForm : public QWidget {
    Q_OBJECT

public:
    explicit ConfigForm(ConfigDocument& config);

    /// Selects a hyperparameter's name, so that typing replaces it.
    void beginRenaming(const YamlPath& path);

Q_SIGNALS:
    void blockDropped(const thresher::gui::Block& block, const thresher::gui::DropPlace& place);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    struct Section {
        /// Empty for the keys at the top level.
        QString name;
        std::vector<YamlPath> entries;
    };
    struct Target {
        YamlPath path;
        QWidget* widget = nullptr;
    };

    void refresh();
    [[nodiscard]] std::vector<Section> sections() const;
    [[nodiscard]] std::vector<YamlPath> keysShownIn(const YamlPath& group) const;
    QWidget* makeCard(const Section& section);
    /// Captions for the groups that begin between two hyperparameters.
    void addGroupCaptions(QWidget& card, const YamlPath& above, const YamlPath& path) const;
    QWidget* makeRow(const YamlPath& path, int nameWidth);
    QWidget* makeGrip(const YamlPath& path);
    [[nodiscard]] const Target* targetAt(const QDropEvent& event) const;
    [[nodiscard]] bool isBelowMiddle(const Target& target, const QDropEvent& event) const;

    ConfigDocument& m_config;
    FormFields* m_fields;
    QWidget* m_cards = nullptr;
    QWidget* m_dropLine;
    std::vector<Target> m_targets;
    /// The form is remade only when its shape changes, so that typing never loses its field.
    QStringList m_shape;
};

} // namespace thresher::gui
