import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.*

const val SIZE = 3_000

class Deposit(val account: Int, val cents: Int)
class Balance(val account: Int, val reply: CompletableDeferred<Long>)

fun main() = runBlocking {
    val deposits = Channel<Deposit>(16)
    val questions = Channel<Balance>(Channel.UNLIMITED)
    val bank = launch {
        val accounts = mutableMapOf<Int, Long>()
        while (isActive) {
            select {
                deposits.onReceive { accounts[it.account] = accounts.getOrDefault(it.account, 0L) + it.cents }
                questions.onReceive { it.reply.complete(accounts[it.account] ?: 0) }
            }
        }
    }
    val balances = List(20) { account ->
        async {
            var balance = 0L
            repeat(SIZE) {
                deposits.send(Deposit(account, it % 50))
                balance = CompletableDeferred<Long>().also { reply -> questions.send(Balance(account, reply)) }.await()
            }
            balance
        }
    }
    println(balances.awaitAll().sum())
    bank.cancel()
}
