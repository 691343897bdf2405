#include "gui/editor/config_form.h"

#include "gui/editor/key_help.h"
#include "gui/look/display.h"
#include "gui/look/widgets.h"

#include <QApplication>
#include <QDrag>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QMouseEvent>

#include <cmath>
#include <span>

namespace thresher::gui {
namespace {

/// Dragging it moves its row, and a click or Space opens its menu.
class Grip : public QToolButton {
public:
    explicit Grip(Block block) : m_block(std::move(block)) {
        setIcon(gui::icon("grip", &Theme::muted));
        setAutoRaise(true);
        setCursor(Qt::OpenHandCursor);
    }

protected:
    void mouseMoveEvent(QMouseEvent* event) override {
        if (event->buttons().testFlag(Qt::LeftButton) &&
            (event->pos() - rect().center()).manhattanLength() > QApplication::startDragDistance() + 4) {
            setDown(false);
            // The drop makes the form anew, so the drag must not belong to this.
            auto* drag = new QDrag(window());
            drag->setMimeData(m_block.toMimeData());
            drag->setPixmap(parentWidget()->grab());
            drag->exec(Qt::CopyAction);
        }
    }

private:
    Block m_block;
};

bool isSpace(const YamlPath& path) {
    return path.value(0) == "hyperparameters";
}

/// In pixels, for the groups around a hyperparameter or a group.
int indentOf(const YamlPath& path) {
    return isSpace(path) ? 14 * static_cast<int>(std::clamp<qsizetype>(path.size() - 2, 0, 3)) : 0;
}

} // namespace

ConfigForm::ConfigForm(ConfigDocument& config)
    : m_config(config), m_fields(new FormFields(config, this)), m_dropLine(new QWidget(this)) {
    setAccessibleName(tr("Form"));
    setAcceptDrops(true);
    setLayout(column({{}}));
    m_dropLine->setAutoFillBackground(true);
    m_dropLine->setBackgroundRole(QPalette::Accent);
    m_dropLine->hide();
    connect(&config, &ConfigDocument::changed, this, &ConfigForm::refresh);
    refresh();
}

void ConfigForm::beginRenaming(const YamlPath& path) {
    if (auto* name = m_cards->findChild<QLineEdit*>((path + YamlPath{"name"}).join('.'));
        name != nullptr && isVisible()) {
        m_cards->show();
        name->setFocus();
        name->selectAll();
    }
}

void ConfigForm::refresh() {
    const YamlText& yaml = m_config.yaml();
    // While the text is broken, the form keeps what it last showed.
    const bool isUsable = yaml.isSound() && (yaml.node({})->isMap() || yaml.node({})->isNull());
    if (m_cards != nullptr) {
        m_cards->setEnabled(isUsable);
        if (!isUsable) {
            return;
        }
    }
    const std::vector<Section> all = sections();
    QStringList shape;
    for (const Section& section : all) {
        shape << section.name;
        for (const YamlPath& path : section.entries) {
            shape << path.join('\n') << (isSpace(path) ? FormFields::shapeOf(yaml.value(path)) : QString());
        }
    }
    if (std::exchange(m_shape, shape) != shape) {
        const QString focused =
            focusWidget() != nullptr && focusWidget()->hasFocus() ? focusWidget()->objectName() : QString();
        if (m_cards != nullptr) {
            for (QWidget* input : m_cards->findChildren<QWidget*>()) {
                input->disconnect(m_fields);
            }
            m_cards->hide();
            m_cards->setParent(nullptr);
            m_cards->deleteLater();
        }
        m_fields->clear();
        m_targets.clear();
        m_cards = widgetOf(column({}));
        m_cards->setEnabled(isUsable);
        std::ranges::for_each(all, [&](const Section& section) { m_cards->layout()->addWidget(makeCard(section)); });
        static_cast<QVBoxLayout*>(layout())->insertWidget(0, m_cards);
        if (auto* input = focused.isEmpty() ? nullptr : m_cards->findChild<QWidget*>(focused)) {
            m_cards->show();
            input->setFocus();
        }
    }
    m_fields->refresh();
}

std::vector<ConfigForm::Section> ConfigForm::sections() const {
    QStringList names;
    if (const YamlNode* root = m_config.yaml().node({})) {
        std::ranges::transform(root->children, std::back_inserter(names),
                               [](const YamlNode& child) { return textOf(child.key); });
    }
    names << "hyperparameters" << "searcher" << "resources";
    names.removeDuplicates();
    std::vector<Section> all{{{}, keysShownIn({})}};
    for (const QString& name : names) {
        if (isSpace({name})) {
            all.push_back({name, hyperparametersOf(m_config.yaml())});
        } else if (auto keys = keysShownIn({name}); !keys.empty()) {
            all.push_back({name, std::move(keys)});
        }
    }
    return all;
}

std::vector<YamlPath> ConfigForm::keysShownIn(const YamlPath& group) const {
    static const QStringList usual{"name",      "smaller_is_better",     "max_length",     "divisor", "mode",
                                   "max_rungs", "max_concurrent_trials", "slots_per_trial"};
    const YamlText& yaml = m_config.yaml();
    const Key* keys = keyAt(group);
    std::vector<YamlPath> paths;
    if (keys == nullptr || !keys->acts) {
        return paths;
    }
    const Json selected = yaml.value(group + YamlPath{textOf(keys->selector)});
    for (const Key& key : keys->children) {
        const YamlPath path = group + YamlPath{textOf(key.name)};
        const bool isUsual = (key.required || usual.contains(path.back())) && key.appliesTo(displayText(selected));
        if (FormFields::hasInputFor(path) && (isUsual || yaml.node(path) != nullptr)) {
            paths.push_back(path);
        }
    }
    return paths;
}

QWidget* ConfigForm::makeCard(const Section& section) {
    const std::map<QString, QString> titles{{"", tr("Experiment")},
                                            {"hyperparameters", tr("Hyperparameters")},
                                            {"searcher", tr("Searcher")},
                                            {"resources", tr("Resources")},
                                            {"checkpoint_storage", tr("Checkpoints")},
                                            {"reproducibility", tr("Reproducibility")}};
    QHBoxLayout* heading = row(
        {makeTag(TextRole::Heading, titles.contains(section.name) ? titles.at(section.name) : section.name), {}}, 4);
    auto* card = new Card(column({heading}, 4), 10);
    if (!section.name.isEmpty()) {
        heading->addWidget(makeGrip({section.name}));
        m_targets.push_back({{section.name}, card});
    }
    const int widestName = fontMetrics().averageCharWidth() * 17;
    int nameWidth = fontMetrics().averageCharWidth() * 10;
    for (const YamlPath& path : section.entries) {
        const int text = fontMetrics().horizontalAdvance(path.back());
        nameWidth = std::max(nameWidth, indentOf(path) + (isSpace(path) ? std::min(text, widestName) : text));
    }
    YamlPath above{section.name};
    for (const YamlPath& path : section.entries) {
        if (isSpace(path)) {
            addGroupCaptions(*card, std::exchange(above, path), path);
        }
        m_targets.push_back({path, makeRow(path, nameWidth)});
        card->layout()->addWidget(m_targets.back().widget);
    }
    if (section.entries.empty()) {
        card->layout()->addWidget(
            makeLabel(TextRole::Caption, tr("Drag a hyperparameter here from the blocks, or double-click one.")));
    }
    return card;
}

void ConfigForm::addGroupCaptions(QWidget& card, const YamlPath& above, const YamlPath& path) const {
    for (auto depth = std::ranges::mismatch(above, path).in2 - path.begin(); depth + 1 < path.size(); ++depth) {
        auto* caption = new LineLabel(TextRole::Caption, path[depth]);
        caption->setContentsMargins(indentOf(path.first(depth + 1)) + 2, fontMetrics().height() / 4, 0, 0);
        card.layout()->addWidget(caption);
    }
}

QWidget* ConfigForm::makeRow(const YamlPath& path, int nameWidth) {
    if (isSpace(path)) {
        QWidget* name = m_fields->nameInput(path);
        name->setFixedWidth(nameWidth - indentOf(path) + 18);
        QWidget* type = m_fields->typeInput(path);
        QWidget* grip = makeGrip(path);
        QHBoxLayout* line = row({name, type, {m_fields->valueInputs(path), 1}, grip}, 4);
        for (QWidget* part : {name, type, grip}) {
            line->setAlignment(part, Qt::AlignTop);
        }
        return widgetOf(line, {indentOf(path), 0, 0, 0});
    }
    QLabel* label = makeTag(TextRole::Caption, path.back());
    label->setToolTip(asToolTip(helpFor(path)));
    label->setFixedWidth(nameWidth + 8);
    QWidget* input = m_fields->inputFor(path);
    input->setMaximumWidth(QWIDGETSIZE_MAX);
    return widgetOf(row({label, {input, 1}}, 4));
}

QWidget* ConfigForm::makeGrip(const YamlPath& path) {
    const Block block{Block::Kind::Move, path};
    auto* grip = new Grip(block);
    grip->setText(tr("Move or remove %1").arg(path.back()));
    grip->setToolTip(asToolTip(grip->text()));
    grip->setObjectName(path.join('.') + " grip");
    connect(grip, &QToolButton::clicked, this, [this, grip, path, block] {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        std::vector<YamlPath> siblings;
        for (const Target& target : m_targets) {
            const bool isSibling =
                target.path.size() == path.size() && target.path.first(path.size() - 1) == path.first(path.size() - 1);
            if (isSibling && (path.size() > 1 || !FormFields::hasInputFor(target.path))) {
                siblings.push_back(target.path);
            }
        }
        const auto own = std::ranges::find(siblings, path) - siblings.begin();
        for (const auto& [text, other] : {std::pair{tr("Move up"), own - 1}, {tr("Move down"), own + 1}}) {
            const bool exists = other >= 0 && other < std::ssize(siblings);
            const DropPlace place{exists ? siblings[other] : path, other > own};
            menu->addAction(text, this, [this, block, place] { Q_EMIT blockDropped(block, place); })
                ->setEnabled(exists);
        }
        menu->addAction(icon("trash"), tr("Remove"), this,
                        [this, path] { m_config.edit([&](const YamlText& config) { return config.without(path); }); });
        menu->popup(grip->mapToGlobal(grip->rect().bottomLeft()));
    });
    return grip;
}

const ConfigForm::Target* ConfigForm::targetAt(const QDropEvent& event) const {
    const auto block = Block::from(event.mimeData());
    const Target* nearest = nullptr;
    double least = INFINITY;
    for (const Target& target : block ? std::span(m_targets) : std::span<const Target>()) {
        const YamlPath& path = target.path;
        const bool isSibling =
            path.size() == block->words.size() && path.first(path.size() - 1) == block->words.first(path.size() - 1);
        const bool suits = block->kind == Block::Kind::Hyperparameter || block->kind == Block::Kind::Option
                               ? isSpace(path) && path.size() > 1
                               : (block->kind == Block::Kind::Move || block->kind == Block::Kind::Key) && isSibling;
        const double away =
            std::abs(target.widget->mapTo(this, target.widget->rect().center()).y() - event.position().y()) -
            (target.widget->height() / 2.0);
        if (suits && away < least) {
            least = away;
            nearest = &target;
        }
    }
    return nearest;
}

bool ConfigForm::isBelowMiddle(const Target& target, const QDropEvent& event) const {
    return event.position().y() > target.widget->mapTo(this, target.widget->rect().center()).y();
}

void ConfigForm::dragEnterEvent(QDragEnterEvent* event) {
    if (Block::from(event->mimeData())) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void ConfigForm::dragMoveEvent(QDragMoveEvent* event) {
    const Target* target = targetAt(*event);
    m_dropLine->setVisible(target != nullptr);
    if (target != nullptr) {
        const QPoint corner =
            target->widget->mapTo(this, QPoint(0, isBelowMiddle(*target, *event) ? target->widget->height() + 1 : -3));
        m_dropLine->setGeometry(corner.x(), std::max(0, corner.y()), target->widget->width(), 2);
        m_dropLine->raise();
    }
}

void ConfigForm::dragLeaveEvent(QDragLeaveEvent* /*event*/) {
    m_dropLine->hide();
}

void ConfigForm::dropEvent(QDropEvent* event) {
    m_dropLine->hide();
    const Target* target = targetAt(*event);
    const DropPlace place = target != nullptr ? DropPlace{target->path, isBelowMiddle(*target, *event)} : DropPlace{};
    event->setDropAction(Qt::CopyAction);
    event->accept();
    Q_EMIT blockDropped(*Block::from(event->mimeData()), place);
}

} // namespace thresher::gui
