#pragma once

#include "tests/support/suite.h"

#include <QApplication>
#include <QDropEvent>
#include <QMimeData>
#include <QProcess>
#include <QWindow>

namespace thresher::test {

/// The user's mouse and keyboard. Off screen, it sends Qt the events that a desktop would. In a real X window, which
/// QT_QPA_PLATFORM=xcb asks for, xdotool moves the real pointer, and Qt makes the drags itself.
struct Hands {
    static bool areReal() { return QGuiApplication::platformName() == "xcb"; }

    static void click(QWidget* widget, std::optional<QPoint> at = {}, Qt::KeyboardModifiers modifiers = {}) {
        const QPoint place = at.value_or(widget->rect().center());
        if (!areReal()) {
            QTest::mouseClick(widget, Qt::LeftButton, modifiers, place);
        } else if (modifiers == Qt::ControlModifier) {
            xdotool(moveTo(widget, place) + " keydown ctrl click 1 keyup ctrl");
        } else {
            xdotool(moveTo(widget, place) + " click 1");
        }
    }

    /// In place of what the field holds.
    static void type(QWidget* field, const QString& text) {
        if (areReal()) {
            click(field);
            xdotool("key ctrl+a type", text);
        } else {
            field->setFocus();
            QTest::keySequence(field, QKeySequence::SelectAll);
            text.isEmpty() ? QTest::keyClick(field, Qt::Key_Delete) : QTest::keyClicks(field, text);
        }
    }

    /// `data` is what a drag from that place of `source` carries. Gives whether it was taken, which only Qt's own
    /// events tell.
    static bool drag(QWidget* source, QPoint from, const std::unique_ptr<QMimeData>& data, QWidget* target, QPoint to) {
        if (areReal()) {
            QString path = moveTo(source, from) + " mousedown 1";
            for (const int step : {6, 14, 22, 30}) {
                path += " sleep 0.05 " + moveTo(source, from + QPoint(step, 0));
            }
            xdotool(path + " sleep 0.2 " + moveTo(target, to + QPoint(4, 0)) + " sleep 0.2 " + moveTo(target, to) +
                    " sleep 0.2 mouseup 1");
            return true;
        }
        // To the window, so that Qt finds the widget that takes it, as it does for a user.
        QWindow* window = target->window()->windowHandle();
        const QPoint at = target->mapTo(target->window(), to);
        const Qt::DropActions offered = Qt::CopyAction | Qt::MoveAction;
        QDragEnterEvent enter(at, offered, data.get(), Qt::LeftButton, {});
        QDragMoveEvent move(at, offered, data.get(), Qt::LeftButton, {});
        QDropEvent drop(at, offered, data.get(), Qt::LeftButton, {});
        for (QEvent* event : std::initializer_list<QEvent*>{&enter, &move, &drop}) {
            QApplication::sendEvent(window, event);
        }
        // After a move, the source would delete what was dragged.
        return drop.isAccepted() && drop.dropAction() == Qt::CopyAction;
    }

private:
    static QString moveTo(const QWidget* widget, QPoint at) {
        const QPoint onScreen = widget->mapToGlobal(at);
        return QString("mousemove %1 %2").arg(onScreen.x()).arg(onScreen.y());
    }

    static void xdotool(const QString& words, const QString& text = {}) {
        QProcess tool;
        tool.start("xdotool", words.split(' ') + (text.isEmpty() ? QStringList() : QStringList{text}));
        QTRY_COMPARE_WITH_TIMEOUT(tool.state(), QProcess::NotRunning, 20'000);
        QVERIFY2(tool.error() == QProcess::UnknownError && tool.exitCode() == 0, "xdotool has failed");
    }
};

} // namespace thresher::test
