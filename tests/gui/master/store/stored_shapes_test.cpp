#include "common/serial/packing.h"
#include "gui/master/store/records/checkpoint.h"
#include "gui/master/store/records/server.h"
#include "tests/support/suite.h"

namespace thresher::test {

/// Routes and the states of checkpoints are types in memory, and flat fields in the database.
class StoredShapesTest : public QObject {
    Q_OBJECT

    /// Reads `stored`, and checks that it is written back with the same fields.
    template <class Stored>
    static Stored reopened(const Json& stored) {
        auto record = unpack<Stored>(pack(stored));
        const auto written = unpack<Json>(pack(record));
        for (const auto& field : stored.items()) {
            QCOMPARE(shown(written.at(field.key())), shown(field.value()));
        }
        return record;
    }

private Q_SLOTS:
    static void aServersRouteIsReadFromItsFlatFields() {
        QVERIFY(reopened<Server>({{"name", "local"}}).route == Route(LocalRoute{}));
        QVERIFY(reopened<Server>({{"sshHost", "me@gpu"}, {"address", ""}}).route == Route(SshRoute{"me@gpu"}));
        QVERIFY(reopened<Server>({{"address", "tcp://gpu:7"}, {"key", "ab"}}).route ==
                Route(TcpRoute{"tcp://gpu:7", "ab"}));
        QVERIFY(reopened<Server>({{"cluster", "hpc"}, {"job", 3}, {"node", 2}}).route ==
                Route(RelayedRoute{"hpc", 3, 2}));
    }

    static void aCheckpointsStatesAreReadFromItsFlags() {
        using BucketState = Checkpoint::BucketState;
        const auto givenUp = reopened<Checkpoint>({{"isDeleted", true}, {"isGone", true}, {"wasGivenUp", true}});
        QVERIFY(givenUp.life == Checkpoint::Life::GivenUp && givenUp.isGone());
        const auto damaged = reopened<Checkpoint>({{"isDeleted", true}, {"isGone", true}, {"isDamaged", true}});
        QVERIFY(damaged.life == Checkpoint::Life::Deleted && damaged.isDamaged());
        QVERIFY(reopened<Checkpoint>({{"isInBucket", true}}).bucketState == BucketState::Copy);
        QVERIFY(reopened<Checkpoint>({{"isInBucket", true}, {"isOnlyInBucket", true}}).holders().empty());
        const auto leaving = reopened<Checkpoint>(
            {{"isDeleted", true}, {"isGone", false}, {"url", "s3://b/c"}, {"awaitsRemovalFromBucket", true}});
        QVERIFY(leaving.bucketState == BucketState::AwaitsRemoval && leaving.remnants.empty());
    }

    static void aDeletionThatFormat1LeftUnconfirmedIsStillOwed() {
        const auto checkpoint = reopened<Checkpoint>({{"agent", "gpu-a"}, {"isDeleted", true}, {"isGone", false}});
        QCOMPARE(shown(checkpoint.remnants), R"(["gpu-a"])");
    }
};

const bool hasStoredShapesTest = addSuite<StoredShapesTest>("stored_shapes");

} // namespace thresher::test

#include "stored_shapes_test.moc"
